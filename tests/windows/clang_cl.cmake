# A toolchain file for clang-cl on Linux. The environment supplies an SDK; see wine.sh.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER clang-cl)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
