#include "export/toolchain.hpp"

#include <filesystem>

#include "assets/platform.hpp"
#include "core/files.hpp"
#include "export/process.hpp"

namespace kitloft::tool {
namespace {

#if defined(_WIN32)
constexpr std::string_view own_system = "windows";
#elif defined(__linux__)
constexpr std::string_view own_system = "linux";
#else
constexpr std::string_view own_system = "other";
#endif

/// For Windows. On Windows itself, a game is built with the compiler that this command was.
#ifdef _MSC_VER
constexpr bool uses_mingw = false;
#else
constexpr bool uses_mingw = true;
#endif

bool path_exists(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::exists(detail::path_from_utf8(path), ignored);
}

std::string beside_command(const char* path) {
    return detail::path_to_utf8((detail::executable_folder() / path).lexically_normal());
}

Result<std::string> kitloft_source_folder() {
    constexpr std::uint64_t longest_path_bytes = 1 << 17;
    if (Result<std::string> note = detail::read_whole_file(beside_command("kitloft.source"), longest_path_bytes))
        return note;
    std::string installed = beside_command(KITLOFT_TO_SOURCE);
    if (path_exists(installed + "/CMakeLists.txt")) return installed;
    return Error{"Kitloft's sources are missing from " + installed + ". Install Kitloft again.", ErrorCode::not_found};
}

Error missing_tool(const std::string& system, const std::string& what, const std::string& how) {
    return {"Exporting for " + system + " needs " + what + ", which is not on the PATH. " + how, ErrorCode::not_found};
}

Result<void> check_tools(const std::string& system) {
    if (system == "linux" && own_system != "linux") {
        return Error{"An export for Linux is made on Linux. On Windows, WSL will do.", ErrorCode::unsupported};
    }
    if (!is_on_path("cmake")) {
        return missing_tool(system, "CMake 3.22 or later", "Install it: `apt install cmake`, or from cmake.org.");
    }
    if (system == "linux" && !is_on_path("patchelf")) {
        return missing_tool(system, "patchelf", "Install it: `apt install patchelf` or `dnf install patchelf`.");
    }
    if (system == "windows" && own_system != "windows" && !is_on_path("x86_64-w64-mingw32-g++-posix") &&
        !is_on_path("x86_64-w64-mingw32-g++")) {
        return missing_tool(system, "MinGW-w64",
                            "Install it: `apt install g++-mingw-w64-x86-64-posix`, `dnf install mingw64-gcc-c++` or "
                            "`brew install mingw-w64`.");
    }
    if (system == "web" && !is_on_path("emcc") && environment_variable("EMSDK").empty()) {
        return missing_tool(system, "Emscripten 4.0 or later (emcc)",
                            "Install emsdk from emscripten.org, and run its emsdk_env script in this shell.");
    }
    if (system == "windows" && own_system == "windows" && uses_mingw && !is_on_path("g++")) {
        return missing_tool(system, "MinGW-w64 (g++)", "Add the bin folder of the one that built Kitloft to the PATH.");
    }
    if (own_system == "windows" && (system == "web" || uses_mingw) && !is_on_path("ninja")) {
        return missing_tool(system, "Ninja", "Install it: `winget install Ninja-build.Ninja`.");
    }
    return {};
}

std::string triplet_for(const std::string& system) {
    if (system == "web") return "wasm32-kitloft";
    if (system == "linux") return "x64-linux-dynamic";
    return uses_mingw ? "x64-mingw-dynamic" : "x64-windows";
}

/// A project that lists no libraries of its own gets Kitloft's.
void add_vcpkg_arguments(std::vector<std::string>& arguments, const std::string& system, const std::string& project,
                         const std::string& source) {
    arguments.push_back("-DCMAKE_TOOLCHAIN_FILE=" + environment_variable("VCPKG_ROOT") +
                        "/scripts/buildsystems/vcpkg.cmake");
    arguments.push_back("-DVCPKG_TARGET_TRIPLET=" + triplet_for(system));
    arguments.push_back("-DVCPKG_OVERLAY_TRIPLETS=" + source + "/cmake/vcpkg/triplets");
    arguments.push_back("-DVCPKG_OVERLAY_PORTS=" + source + "/cmake/vcpkg/ports");
    arguments.emplace_back("-DVCPKG_APPLOCAL_DEPS=OFF");
    if (own_system == "windows" && uses_mingw) arguments.emplace_back("-DVCPKG_HOST_TRIPLET=x64-mingw-dynamic");
    if (path_exists(project + "/vcpkg.json")) return;
    arguments.push_back("-DVCPKG_MANIFEST_DIR=" + source);
    arguments.emplace_back("-DVCPKG_MANIFEST_NO_DEFAULT_FEATURES=ON");
    arguments.emplace_back("-DVCPKG_MANIFEST_FEATURES=app;pack");
}

}  // namespace

Result<std::vector<std::string>> toolchain_arguments(const std::string& system, const std::string& project,
                                                     const std::vector<std::string>& libraries) {
    if (const Result<void> there = check_tools(system); !there) return there.error();
    const Result<std::string> source = kitloft_source_folder();
    if (!source) return source.error();

    std::vector<std::string> arguments{"-DKITLOFT_EXPORT=" + system, "-DCMAKE_BUILD_TYPE=Release"};
    // Ninja would find Visual Studio's compiler only in a developer prompt.
    if (is_on_path("ninja") && (system != "windows" || uses_mingw)) arguments.emplace_back("-GNinja");
    if (system == "windows" && own_system == "windows" && uses_mingw) {
        arguments.insert(arguments.end(), {"-DCMAKE_C_COMPILER=gcc", "-DCMAKE_CXX_COMPILER=g++"});
    }

    const bool uses_vcpkg = libraries.empty() && !environment_variable("VCPKG_ROOT").empty() &&
                            (system != "linux" || path_exists(project + "/vcpkg.json"));
    if (uses_vcpkg) add_vcpkg_arguments(arguments, system, project, *source);
    if (system != own_system) {
        arguments.push_back((uses_vcpkg ? "-DVCPKG_CHAINLOAD_TOOLCHAIN_FILE=" : "-DCMAKE_TOOLCHAIN_FILE=") + *source +
                            "/cmake/toolchains/" + (system == "web" ? "emscripten.cmake" : "mingw.cmake"));
    }

    // A build for another system looks only in the variable, and not in the environment.
    std::string prefixes;
    for (const std::string& prefix : libraries.empty() ? environment_paths("CMAKE_PREFIX_PATH") : libraries) {
        prefixes += (prefixes.empty() ? "" : ";") +
                    detail::path_to_utf8(std::filesystem::absolute(detail::path_from_utf8(prefix)));
    }
    if (!prefixes.empty()) arguments.push_back("-DCMAKE_PREFIX_PATH=" + prefixes);

    const std::string package = beside_command(KITLOFT_TO_PACKAGE);
    const bool installed_will_do = system == "linux" && !uses_vcpkg && path_exists(package + "/kitloft-config.cmake");
    arguments.push_back("-Dkitloft_DIR=" + (installed_will_do ? package : *source + "/cmake/export/from_source"));
    return arguments;
}

std::string library_advice(const std::string& system) {
    if (system == "linux") return "";
    return " Libraries for " + system +
           " come from vcpkg, if VCPKG_ROOT names it, or from a folder that you give with --libraries.";
}

}  // namespace kitloft::tool
