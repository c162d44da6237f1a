# An overlay port, which builds the checkout that it is part of. vcpkg does not see that checkout change, so after
# updating it, remove the package and install it with --no-binarycaching.
get_filename_component(SOURCE_PATH "${CURRENT_PORT_DIR}/../../../.." ABSOLUTE)

set(modules ecs assets stage)
set(modules_of_formats formats save stream effects ui)
set(modules_of_pack pack)
set(modules_of_app app)
set(modules_of_inspector inspector)
foreach(feature IN LISTS FEATURES)
    list(APPEND modules ${modules_of_${feature}})
endforeach()
vcpkg_check_features(OUT_FEATURE_OPTIONS options FEATURES command KITLOFT_BUILD_TOOLS)

vcpkg_check_linkage(ONLY_STATIC_LIBRARY)
vcpkg_cmake_configure(
    SOURCE_PATH "${SOURCE_PATH}"
    OPTIONS ${options} "-DKITLOFT_MODULES=${modules}" -DKITLOFT_BUILD_BENCH=OFF -DKITLOFT_BUILD_EXAMPLES=OFF
            -DKITLOFT_BUILD_TESTS=OFF -DKITLOFT_PACKAGE_DIR=share/kitloft
    OPTIONS_RELEASE -DCMAKE_INSTALL_BINDIR=tools/kitloft
    OPTIONS_DEBUG -DKITLOFT_BUILD_TOOLS=OFF)
vcpkg_cmake_install()
vcpkg_cmake_config_fixup()
if("command" IN_LIST FEATURES)
    vcpkg_copy_tool_dependencies("${CURRENT_PACKAGES_DIR}/tools/kitloft")
endif()

file(REMOVE_RECURSE "${CURRENT_PACKAGES_DIR}/debug/include" "${CURRENT_PACKAGES_DIR}/debug/share"
                    "${CURRENT_PACKAGES_DIR}/share/doc")
vcpkg_install_copyright(FILE_LIST "${SOURCE_PATH}/LICENSE")
