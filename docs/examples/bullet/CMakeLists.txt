cmake_minimum_required(VERSION 3.16)
project(bullet_host C CXX)

find_package(sward 1.1 REQUIRED)
find_package(Bullet REQUIRED)

add_executable(host host.cpp)
target_compile_features(host PRIVATE cxx_std_17)
target_include_directories(host SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(host PRIVATE sward::sward ${BULLET_LIBRARIES})
