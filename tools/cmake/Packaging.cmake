# What `cmake --install` and CPack deliver.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

add_library(shaderlabc_compiler INTERFACE)
target_link_libraries(shaderlabc_compiler INTERFACE shaderlabc_driver)
target_include_directories(shaderlabc_compiler INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(shaderlabc_compiler INTERFACE cxx_std_20)
set_target_properties(shaderlabc_compiler PROPERTIES EXPORT_NAME compiler)

# A project that adds this one as a subfolder sees the same names as one that finds the package.
add_library(shaderlabc::compiler ALIAS shaderlabc_compiler)
add_executable(shaderlabc::shaderlabc ALIAS shaderlabc)
add_library(shaderlabc::shared ALIAS shaderlabc_shared)
include(ShaderlabcFunctions)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/shaderlabc)
if(NOT SHADERLABC_STATIC)
  set_target_properties(shaderlabc PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
endif()
target_include_directories(shaderlabc_shared INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
install(TARGETS shaderlabc shaderlabc_shared EXPORT shaderlabcProgram)
install(DIRECTORY include/shaderlabc TYPE INCLUDE)
install(EXPORT shaderlabcProgram NAMESPACE shaderlabc:: DESTINATION ${package_folder})

# The static library leaves linking the other libraries to its user, so those must be installed ones.
if(NOT SHADERLABC_SOURCES)
  get_property(library_modules GLOBAL PROPERTY SHADERLABC_MODULES)
  list(FILTER library_modules EXCLUDE REGEX "^shaderlabc_(diff|lsp|render)")
  install(TARGETS shaderlabc_compiler ${library_modules} EXPORT shaderlabcLibrary
    ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/shaderlabc)
  install(EXPORT shaderlabcLibrary NAMESPACE shaderlabc:: DESTINATION ${package_folder})
endif()
write_basic_package_version_file(shaderlabcConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES
  tools/cmake/shaderlabcConfig.cmake tools/cmake/ShaderlabcFunctions.cmake
  ${PROJECT_BINARY_DIR}/shaderlabcConfigVersion.cmake
  DESTINATION ${package_folder})
install(DIRECTORY docs/ TYPE DOC)
install(FILES LICENSE NOTICE TYPE DOC)

# Installs what `shaderlabc manual WHAT` prints.
function(shaderlabc_install_manual what name destination)
  set(file ${PROJECT_BINARY_DIR}/manual/${what}/${name})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/manual/${what})
  install(CODE "execute_process(COMMAND \"$<TARGET_FILE:shaderlabc>\" manual ${what}
    OUTPUT_FILE \"${file}\" COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${file} DESTINATION ${destination})
endfunction()

if(NOT WIN32)
  shaderlabc_install_manual(man shaderlabc.1 ${CMAKE_INSTALL_MANDIR}/man1)
  shaderlabc_install_manual(bash shaderlabc ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  shaderlabc_install_manual(zsh _shaderlabc ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The shaderlabc project")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # `render` loads its drivers as it runs, and only a program that links the library needs the suggested ones.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libegl-mesa0, libegl1, libgl1-mesa-dri, libvulkan1, mesa-vulkan-drivers")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "glslang-dev, libantlr4-runtime-dev, libfmt-dev, libspirv-cross-c-shared-dev, libyaml-cpp-dev, spirv-tools, zlib1g-dev")
  include(CPack)
endif()
