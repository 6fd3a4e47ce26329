find_package(nlohmann_json REQUIRED)

shaderlabc_module(manifest USES base os LIBRARIES $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
