# A program that uses RootSig: an installed one, or with -DROOTSIG_GIT_URL=... one that is fetched and built.
cmake_minimum_required(VERSION 3.25)
project(Consumer LANGUAGES CXX)

if(ROOTSIG_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(RootSig GIT_REPOSITORY ${ROOTSIG_GIT_URL} GIT_TAG HEAD)
    FetchContent_MakeAvailable(RootSig)
elseif(NOT TARGET RootSig::Core)
    find_package(RootSig 0.2 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE RootSig::Core)

rootsig_compile(consumer SOURCE shaders/scene.hlsl OUTPUT generated/scene_root.h ENTRY SceneRS NAME sceneRoot)
rootsig_compile(consumer SOURCE shaders/scene.hlsl OUTPUT shadowed.bin ENTRY SceneRS DEFINES SHADOWS)
