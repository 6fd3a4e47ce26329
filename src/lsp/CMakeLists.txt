find_package(nlohmann_json REQUIRED)

shaderlabc_module(lsp USES driver LIBRARIES $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
set_source_files_properties(protocol/json_value.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
