# How a folder of src/ becomes a library, and a folder of tests/ a test program.

# Applies the project's warnings and include folders.
function(shaderlabc_configure target)
  target_include_directories(${target} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src> $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Werror=switch -Wno-missing-field-initializers $<$<BOOL:${SHADERLABC_WERROR}>:-Werror>)
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# Adds every folder below `root` that has a CMakeLists.txt, but for those of parts that are switched off.
function(shaderlabc_add_folders root)
  file(GLOB_RECURSE lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${root}/CMakeLists.txt)
  list(REMOVE_ITEM lists CMakeLists.txt)
  if(NOT SHADERLABC_HARNESS)
    list(FILTER lists EXCLUDE REGEX "^src/render/")
  endif()
  # The C API gathers what the others offer.
  if(src/capi/CMakeLists.txt IN_LIST lists)
    list(REMOVE_ITEM lists src/capi/CMakeLists.txt)
    list(APPEND lists src/capi/CMakeLists.txt)
  endif()
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# Collects the sources in and below `folder`, but for subfolders with a CMakeLists.txt of their own, and
# those that further arguments name.
function(shaderlabc_sources result folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  file(GLOB_RECURSE nested ${folder}/*/CMakeLists.txt)
  foreach(subfolder IN LISTS ARGN)
    list(APPEND nested ${folder}/${subfolder}/CMakeLists.txt)
  endforeach()
  foreach(list IN LISTS nested)
    cmake_path(GET list PARENT_PATH other)
    file(GLOB_RECURSE theirs ${other}/*.cpp)
    list(REMOVE_ITEM sources "" ${theirs})
  endforeach()
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# shaderlabc_module(NAME [USES module...] [LIBRARIES target...] [SOURCES generated-file...] [WITHOUT subfolder...]
#                   [WITH_VALIDATORS])
#
# Builds the current folder as the static library shaderlabc_NAME. LIBRARIES stay private to it. A module
# WITH_VALIDATORS has its use of them in khronos/, and what takes the place of that in absent/.
function(shaderlabc_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "WITH_VALIDATORS" "" "USES;LIBRARIES;SOURCES;WITHOUT")
  if(arg_WITH_VALIDATORS)
    file(GLOB users khronos/*.cpp)
    file(GLOB stand_ins absent/*.cpp)
    # As objects of their own, they are not linked into a program that has the stand-ins.
    set_source_files_properties(${users} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    set_property(GLOBAL APPEND PROPERTY SHADERLABC_WITHOUT_VALIDATORS ${stand_ins})
    if(SHADERLABC_VALIDATORS)
      list(APPEND arg_WITHOUT absent)
    else()
      list(APPEND arg_WITHOUT khronos)
    endif()
  endif()
  shaderlabc_sources(sources ${CMAKE_CURRENT_SOURCE_DIR} ${arg_WITHOUT})
  add_library(shaderlabc_${name} STATIC ${sources} ${arg_SOURCES})
  shaderlabc_configure(shaderlabc_${name})
  list(TRANSFORM arg_USES PREPEND shaderlabc_)
  target_link_libraries(shaderlabc_${name} PUBLIC ${arg_USES} PRIVATE ${arg_LIBRARIES})
  if(arg_SOURCES)
    set_source_files_properties(${arg_SOURCES} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endif()
  set_property(GLOBAL APPEND PROPERTY SHADERLABC_MODULES shaderlabc_${name})
endfunction()

# shaderlabc_embed(RESULT NAMESPACE function=subfolder...)
#
# Generates a source whose functions return the files of those subfolders, and puts its path in RESULT.
function(shaderlabc_embed result namespace)
  list(TRANSFORM ARGN REPLACE ".*=(.*)" "\\1/*" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
  list(JOIN ARGN "," folders)
  set(script ${PROJECT_SOURCE_DIR}/tools/cmake/EmbedFiles.cmake)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -D ROOT=${CMAKE_CURRENT_SOURCE_DIR} -D NAMESPACE=${namespace} -D FOLDERS=${folders}
      -D OUTPUT=${output} -P ${script}
    DEPENDS ${files} ${script} COMMENT "Embedding the files of ${namespace}" VERBATIM)
  set(${result} ${output} PARENT_SCOPE)
endfunction()

# shaderlabc_test(NAME [USES module...] [LIBRARIES target...] [WITHOUT subfolder...] [PORTABLE])
#
# Builds the current folder as the Catch2 program build/tests/test_NAME. A PORTABLE one needs no shell and no GPU,
# and so runs on every system.
function(shaderlabc_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "PORTABLE" "" "USES;LIBRARIES;WITHOUT")
  shaderlabc_sources(sources ${CMAKE_CURRENT_SOURCE_DIR} ${arg_WITHOUT})
  add_executable(test_${name} ${sources})
  shaderlabc_configure(test_${name})
  list(TRANSFORM arg_USES PREPEND shaderlabc_)
  target_link_libraries(test_${name} PRIVATE ${arg_USES} ${arg_LIBRARIES} shaderlabc_record Catch2::Catch2WithMain)
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  # Optimising assertions costs more time than it saves.
  target_compile_options(test_${name} PRIVATE $<IF:$<BOOL:${MSVC}>,/Od,-O0>)
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME ${name} COMMAND test_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/tests/records)
  set_tests_properties(${name} PROPERTIES FIXTURES_SETUP records
    ENVIRONMENT SHADERLABC_TEST_RECORD=${PROJECT_BINARY_DIR}/tests/records/${name}.txt)
  if(arg_PORTABLE)
    add_dependencies(portable_tests test_${name})
    set_tests_properties(${name} PROPERTIES LABELS portable)
  endif()
endfunction()
