# The library as the target sward::sward, for add_subdirectory, or for FetchContent with
# SOURCE_SUBDIR lib. It is static unless BUILD_SHARED_LIBS is on. docs/embedding.md has an example.
cmake_minimum_required(VERSION 3.18)

get_filename_component(public_headers ../include ABSOLUTE)
file(STRINGS "${public_headers}/sward/basics.h" version REGEX "define SWARD_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(sward VERSION ${version} LANGUAGES C)

option(SWARD_SCENES "Build the reader of JSON scenes, which needs cJSON" ON)

if(NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  message(FATAL_ERROR "sward needs gcc or clang, and not ${CMAKE_C_COMPILER_ID}. With Visual "
                      "Studio, choose the ClangCL toolset, or link a library that clang-cl built.")
endif()

# Sources

file(GLOB sources CONFIGURE_DEPENDS */*.c */*/*.c)
file(GLOB simd_sources CONFIGURE_DEPENDS */*_simd.c)
file(GLOB host_sources bindings/*.c bindings/*/*.c)
file(GLOB scene_sources scene/*.c)
list(REMOVE_ITEM sources ${host_sources})
if(NOT SWARD_SCENES)
  list(REMOVE_ITEM sources ${scene_sources})
endif()

add_library(sward ${sources})
add_library(sward::sward ALIAS sward)
target_include_directories(sward PUBLIC "${public_headers}" PRIVATE .)
target_compile_definitions(sward PRIVATE _GNU_SOURCE)
set_target_properties(sward PROPERTIES
  C_STANDARD 11
  C_VISIBILITY_PRESET hidden
  POSITION_INDEPENDENT_CODE ON
  DEFINE_SYMBOL SWARD_BUILD_SHARED
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}
  # Files reuse each other's private names.
  UNITY_BUILD OFF
  # At link time, the host's floating-point flags would apply to sward's code.
  INTERPROCEDURAL_OPTIMIZATION OFF)

# Flags. These follow the host's on the command line, and so overrule them.

set(flag_prefix)
if(MSVC)
  set(flag_prefix /clang:)
  target_compile_options(sward PRIVATE /fp:precise)
  target_compile_definitions(sward PRIVATE _CRT_SECURE_NO_WARNINGS)
endif()
foreach(flag -fno-fast-math -ffp-contract=off -fno-math-errno -fno-tree-vectorize
             -fno-tree-slp-vectorize -fno-lto)
  target_compile_options(sward PRIVATE ${flag_prefix}${flag})
endforeach()

# Vector back ends. The scalar one is among the sources already.

# Compiles each *_simd.c again with `flags`, if the compiler defines `target_macro`.
function(sward_add_back_end name target_macro flags)
  include(CheckSymbolExists)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  check_symbol_exists(${target_macro} "" SWARD_HAS_${name})
  if(NOT SWARD_HAS_${name})
    return()
  endif()
  foreach(source IN LISTS simd_sources)
    file(RELATIVE_PATH source "${PROJECT_SOURCE_DIR}" "${source}")
    string(MAKE_C_IDENTIFIER "${source}_${name}" stem)
    set(wrapper "${PROJECT_BINARY_DIR}/back_ends/${stem}.c")
    file(CONFIGURE OUTPUT "${wrapper}" CONTENT "#define SIMD_${name}\n#include \"${source}\"\n")
    target_sources(sward PRIVATE "${wrapper}")
    set_source_files_properties("${wrapper}" PROPERTIES COMPILE_OPTIONS "${flags}")
  endforeach()
endfunction()

set(avx2_flags -mavx2)
if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  # gcc does not align Windows' stack for the vectors that it spills.
  list(APPEND avx2_flags -Wa,-muse-unaligned-vector-move)
endif()
sward_add_back_end(SSE2 __x86_64__ "")
sward_add_back_end(AVX2 __x86_64__ "${avx2_flags}")
sward_add_back_end(NEON __aarch64__ "")
sward_add_back_end(WASM __wasm_simd128__ "")

# Dependencies. Set a variable yourself to use your own copy.

# xxHash is compiled in from its header.
find_path(SWARD_XXHASH_INCLUDE_DIR xxhash.h)
if(NOT SWARD_XXHASH_INCLUDE_DIR)
  message(FATAL_ERROR "sward needs xxhash.h. Install xxHash (libxxhash-dev on Debian), or set "
                      "SWARD_XXHASH_INCLUDE_DIR to the folder that has it.")
endif()
target_include_directories(sward SYSTEM PRIVATE "${SWARD_XXHASH_INCLUDE_DIR}")

if(SWARD_SCENES)
  find_path(SWARD_CJSON_INCLUDE_DIR cjson/cJSON.h)
  find_library(SWARD_CJSON_LIBRARY cjson)
  if(NOT SWARD_CJSON_INCLUDE_DIR OR NOT SWARD_CJSON_LIBRARY)
    message(FATAL_ERROR "sward needs cJSON to read scenes. Install it (libcjson-dev on Debian), "
                        "set SWARD_CJSON_INCLUDE_DIR and SWARD_CJSON_LIBRARY, or turn "
                        "SWARD_SCENES off.")
  endif()
  target_include_directories(sward SYSTEM PRIVATE "${SWARD_CJSON_INCLUDE_DIR}")
  target_link_libraries(sward PRIVATE "${SWARD_CJSON_LIBRARY}")
endif()

if(MINGW AND BUILD_SHARED_LIBS)
  # Without this, the DLL would need another of MinGW's beside it.
  target_link_options(sward PRIVATE -static-libgcc)
elseif(UNIX)
  find_package(Threads REQUIRED)
  target_link_libraries(sward PRIVATE Threads::Threads m)
endif()
