#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <kitloft/formats/cookers.hpp>
#include <kitloft/pack/write_pack.hpp>

#include "formats/png_files.hpp"
#include "pack/zips.hpp"

namespace support {

/// PNGs of every colour type and depth, in a folder and in a cooked pack, for an adapter to load from both.
class CookedPictures {
public:
    CookedPictures() {
        using kitloft::test::pictures::big_endian;
        using kitloft::test::pictures::chunk;
        for (const int depth : {1, 2, 4, 8}) {
            const std::size_t colors = std::size_t{1} << depth;
            const std::string palette = chunk("PLTE", kitloft::test::noise(3 * colors, 1));
            add("grey", depth, 0, true);
            add("palette", depth, 3, true, palette);
            add("palette-alpha", depth, 3, true, palette + chunk("tRNS", kitloft::test::noise(colors, 2)));
            add("palette-key", depth, 3, true, palette + chunk("tRNS", {'\xFF', '\0'}));
            add("grey-key", depth, 0, false, chunk("tRNS", {'\0', '\1'}));
        }
        for (const int depth : {8, 16}) {
            add("colour", depth, 2, depth == 8, chunk("gAMA", big_endian(100'000)));
            add("grey-alpha", depth, 4, depth == 8);
            add("colour-alpha", depth, 6, depth == 8);
        }
        add("colour-key", 8, 2, false, chunk("tRNS", {'\0', 'a', '\0', 'a', '\0', 'a'}));
        EXPECT_TRUE(kitloft::write_pack(folder_.text_path("in"), zip(), {.cookers = *kitloft::format_cookers()}));

        // Whatever reads the original of one that should come from its cooked file now fails.
        std::string bytes = kitloft::test::contents_of(zip());
        for (const auto& [name, from_cooked] : pictures_) {
            if (from_cooked) bytes[bytes.find(std::string(2, '\0') + name) + 2 + name.size() + 20] ^= 0x55;
        }
        folder_.write("game.zip", bytes);
        EXPECT_TRUE(loose.mount(folder_.path("in")));
        EXPECT_TRUE(cooked.mount(kitloft::zip_source(zip())));
    }

    /// Expects `describe` to say the same of each picture from the pack as from the folder.
    template <class T, class Describe>
    void expect_alike(const Describe& describe, const kitloft::LoadOptions& options = {}) {
        for (const auto& [name, from_cooked] : pictures_) {
            const kitloft::Handle<T> wanted = loose.load_now<T>(name, options);
            const kitloft::Handle<T> got = cooked.load_now<T>(name, options);
            ASSERT_TRUE(wanted.ready() && got.ready()) << name;
            EXPECT_TRUE(describe(*got) == describe(*wanted)) << name;
        }
        EXPECT_EQ(cooked.stats().resident_bytes, loose.stats().resident_bytes);
    }

    /// Many pixels of the colour pictures have it, as 0xRRGGBB.
    static constexpr std::uint32_t common_color = 0x616261;

    kitloft::Assets loose{{.workers = 0}};
    kitloft::Assets cooked{{.workers = 0}};

private:
    [[nodiscard]] std::string zip() const { return folder_.text_path("game.zip"); }

    void add(const std::string& kind, int depth, char color_type, bool from_cooked, const std::string& chunks = {}) {
        constexpr unsigned width = 37;
        constexpr unsigned height = 21;
        const unsigned channels =
            color_type == 3 ? 1 : ((color_type & 2) != 0 ? 3 : 1) + ((color_type & 4) != 0 ? 1 : 0);
        std::string rows;
        for (unsigned y = 0; y < height; ++y) {
            rows += '\0' + kitloft::test::noise((width * channels * depth + 7) / 8, y, y % 2 == 0 ? 256 : 2);
        }
        const std::string name = kind + std::to_string(depth) + ".png";
        folder_.write("in/" + name, kitloft::test::pictures::png_file(
                                        {width, height, static_cast<char>(depth), color_type}, rows, chunks));
        pictures_[name] = from_cooked;
    }

    TempFolder folder_;
    std::map<std::string, bool> pictures_;
};

}  // namespace support
