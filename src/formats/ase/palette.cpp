#include "formats/ase/palette.hpp"

#include <cstddef>
#include <cstdint>

namespace kitloft::detail::ase {

void read_palette(Cursor& in, Palette& palette) {
    const std::uint32_t size = in.u32();
    const std::uint32_t first = in.u32();
    const std::uint32_t last = in.u32();
    in.take(8);
    for (std::uint64_t index = first; index <= last && !in.overran(); ++index) {
        const bool named = (in.u16() & 1U) != 0;
        const Color color = in.rgba();
        if (named) in.text();
        if (index < palette.size()) palette[static_cast<std::size_t>(index)] = color;
    }
    for (std::size_t index = size; size > 0 && index < palette.size(); ++index) palette[index] = {0, 0, 0, 0};
}

void read_old_palette(Cursor& in, bool six_bits, Palette& palette) {
    const auto widened = [](unsigned level) { return static_cast<std::uint8_t>((level << 2U) | (level >> 4U)); };
    std::size_t index = 0;
    for (int packets = in.u16(); packets > 0 && !in.overran(); --packets) {
        index += in.u8();
        const std::size_t count = in.u8();
        for (const std::size_t end = index + (count != 0 ? count : palette.size()); index < end; ++index) {
            const Color color = in.rgb();
            if (index >= palette.size()) continue;
            palette[index] = six_bits ? Color{widened(color.r), widened(color.g), widened(color.b), 255} : color;
        }
    }
}

}  // namespace kitloft::detail::ase
