#pragma once

#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

#include <kitloft/assets.hpp>
#include <kitloft/formats.hpp>
#include <kitloft/media.hpp>

#include "fuzz/targets.hpp"

namespace fuzz {

using namespace kitloft;

/// Small limits, so that an input within them is quick and one that takes much memory is a fault.
inline constexpr FormatLimits limits{.image_side_pixels = 256, .map_cells = 1U << 16U, .model_bytes = 1U << 20U};

/// An `Assets` with no threads, and the files that the seeds refer to.
class Library {
public:
    Library() : assets_{{.workers = 0, .log = {.level = LogLevel::off}}} {
        add_format_loaders(assets_, limits);
        if (!assets_.mount(std::shared_ptr<Source>{files_})) std::abort();
        picture_ = assets_.insert("a.png", Image::filled(64, 64));
        files_->write("a.mtl", "newmtl red\nKd 1 0 0\nmap_Kd -s 2 2 a.png\nnewmtl glass\nd 0.5\n");
        files_->write("a.tsx", R"(<tileset name="a" tilewidth="16" tileheight="16" tilecount="16" columns="4">
                                  <image source="a.png" width="64" height="64"/></tileset>)");
        files_->write("a.tx", R"(<template><tileset firstgid="1" source="a.tsx"/>
                                 <object gid="2" width="16" height="16"/></template>)");
    }

    /// The copy has no spare room, so that reading past its end is caught.
    void write(std::string_view path, std::string_view input) {
        files_->write(path, SharedBytes::own(std::vector<char>{input.begin(), input.end()}));
    }

    template <class T, class Check>
    Outcome load(std::string_view path, Check fault_in) {
        const Handle<T> asset = assets_.load_now<T>(path);
        if (asset.ready()) return {true, fault_in(*asset)};
        if (asset.error() == nullptr || asset.error()->message.empty()) return {false, "a failure has no message"};
        // An exception is caught and reported, but means that a check is missing. The words must come straight after
        // the path, since other messages quote the input.
        const bool threw =
            asset.error()->message.starts_with(std::string{asset.path()} + ": loading threw an exception");
        return {false, threw ? asset.error()->message : ""};
    }

    Assets& assets() { return assets_; }

private:
    std::shared_ptr<MemorySource> files_ = std::make_shared<MemorySource>();
    Assets assets_;
    Handle<Image> picture_;
};

}  // namespace fuzz
