find_package(nlohmann_json REQUIRED)
shaderlabc_embed(tables graph nodeTables=nodes targetTables=targets)
shaderlabc_module(graph USES base os LIBRARIES $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> SOURCES ${tables})
