#pragma once

#include <cstdint>

namespace island {

/// Random numbers by place. They use only integers, so every compiler and library gives the same island.
class Noise {
public:
    /// Each `purpose` has numbers of its own.
    constexpr Noise(std::uint32_t seed, std::uint32_t purpose) : key_(mix(mix(seed) + purpose)) {}

    /// From 0 to `count` - 1, and unrelated to its neighbours.
    [[nodiscard]] constexpr int roll(int x, int y, int count = 1000) const {
        const std::uint32_t place = static_cast<std::uint32_t>(x) + static_cast<std::uint32_t>(y) * 0x10001U;
        return static_cast<int>(mix(key_ ^ place) % static_cast<std::uint32_t>(count));
    }

    /// From -500 to 500, in bumps that are `size` apart. The coordinates must not be negative.
    [[nodiscard]] constexpr int smooth(int x, int y, int size) const {
        const int column = x / size + size * 100;
        const int row = y / size;
        const int across = ease(x % size * 256 / size);
        const int down = ease(y % size * 256 / size);
        const int above = roll(column, row) * (256 - across) + roll(column + 1, row) * across;
        const int below = roll(column, row + 1) * (256 - across) + roll(column + 1, row + 1) * across;
        return (above * (256 - down) + below * down) / 65536 - 500;
    }

    /// The same, with two sizes of smaller bumps on top.
    [[nodiscard]] constexpr int rough(int x, int y, int size) const {
        return (smooth(x, y, size) * 6 + smooth(x, y, size * 2 / 5) * 3 + smooth(x, y, size / 6)) / 10;
    }

private:
    static constexpr int ease(int part) { return part * part * (768 - 2 * part) / 65536; }

    static constexpr std::uint32_t mix(std::uint32_t value) {
        value = (value ^ value >> 16U) * 0x9e3779b1U;
        value = (value ^ value >> 15U) * 0x85ebca6bU;
        return value ^ value >> 13U;
    }

    std::uint32_t key_;
};

}  // namespace island
