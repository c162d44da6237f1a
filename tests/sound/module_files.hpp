#pragma once

// Tracker modules of one looping square wave. At their speed and tempo, a row is 0.12 seconds.

#include <cstddef>
#include <string>
#include <utility>

#include "formats/files.hpp"

namespace kitloft::test::modules {

inline constexpr std::size_t row_frames = 5760;
inline constexpr std::size_t wave_bytes = 256;

inline std::string zeros(std::size_t count) {
    std::string bytes(count, 0);
    return bytes;
}

inline std::string padded(std::string bytes, std::size_t size) {
    bytes.resize(size);
    return bytes;
}

inline std::string word(std::size_t value) {
    return little_endian(value, 2);
}

inline std::string long_word(std::size_t value) {
    return little_endian(value, 4);
}

inline std::string square_wave() {
    std::string wave;
    while (wave.size() < wave_bytes) wave += std::string(16, 60) + std::string(16, '\xC4');
    return wave;
}

/// A silent pattern of 2 rows, and then one of 4 with a note, which ends in a jump to itself or else in a break.
inline std::string mod_file(bool jumps, std::size_t samples = 31) {
    const std::string sample = zeros(22) + std::string{0, '\x80', 0, 64, 0, 0, 0, '\x80'};
    const auto row = [](const std::string& cell) { return padded(cell, 16); };
    return zeros(20) + padded(sample, 30 * samples) + padded({2, 120, 0, 1}, 130) + (samples == 31 ? "M.K." : "") +
           padded(row("") + row({0, 0, 0xD, 0}), 1024) +
           padded(row({1, '\xAC', 0x10, 0}) + zeros(32) +
                      row(jumps ? std::string{0, 0, 0xB, 1} : std::string{0, 0, 0xD, 0}),
                  1024) +
           square_wave();
}

/// A pattern of 4 rows, played three times, with a restart position.
inline std::string xm_file(std::size_t restart) {
    const std::string cells = std::string{49, 1, 0, 0, 0} + std::string(7, '\x80');
    std::string deltas;
    for (char last = 0; const char level : square_wave())
        deltas += static_cast<char>(level - std::exchange(last, level));
    return padded("Extended Module: ", 37) + padded("\x1A", 21) + word(0x104) + long_word(276) + word(3) +
           word(restart) + word(2) + word(1) + word(1) + word(1) + word(6) + word(125) + zeros(256) + long_word(9) +
           zeros(1) + word(4) + word(cells.size()) + cells +
           padded(long_word(263) + zeros(23) + word(1) + long_word(40), 263) +
           padded(long_word(wave_bytes) + long_word(0) + long_word(wave_bytes) + std::string{64, 0, 1, '\x80'}, 40) +
           deltas;
}

/// One pattern of 64 rows.
inline std::string s3m_file() {
    const std::string header = zeros(28) + std::string{0x1A, 16, 0, 0} + word(2) + word(1) + word(1) + word(0) +
                               word(0x1320) + word(1) + "SCRM" + padded({64, 6, 125, 48}, 16) + zeros(1) +
                               std::string(31, '\xFF') + std::string{0, '\xFF'} + word(7) + word(12);
    const std::string sample = padded("\1", 14) + word(17) + long_word(wave_bytes) + long_word(0) +
                               long_word(wave_bytes) + std::string{64, 0, 0, 1} + padded(long_word(8363), 44) + "SCRS";
    return padded(header, 112) + sample + padded(word(69) + std::string{32, 0x40, 1}, 80) + square_wave();
}

/// One pattern is played. It has `rows` rows, and all `patterns` share its data.
inline std::string it_file(std::size_t rows = 8, std::size_t patterns = 1) {
    const std::size_t sample_at = 192 + 2 + 4 + 4 * patterns;
    const std::string cells = std::string{'\x81', 3, 60, 1} + zeros(rows);
    std::string file = padded("IMPM", 32) + word(2) + word(0) + word(1) + word(patterns) + word(0x214) + word(0x214) +
                       word(9) + word(0) + padded({'\x80', 48, 6, 125, '\x80'}, 16) + std::string(64, 32) +
                       std::string(64, 64) + std::string{0, '\xFF'} + long_word(sample_at);
    for (std::size_t index = 0; index < patterns; ++index) file += long_word(sample_at + 80);
    return file + padded("IMPS", 17) + padded({64, 17, 64}, 29) + word(1) + long_word(wave_bytes) + long_word(0) +
           long_word(wave_bytes) + long_word(8363) + zeros(8) + long_word(sample_at + 88 + cells.size()) + zeros(4) +
           word(cells.size()) + word(rows) + zeros(4) + cells + square_wave();
}

}  // namespace kitloft::test::modules
