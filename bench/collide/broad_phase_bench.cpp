#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <random>
#include <string>
#include <vector>

#include <kitloft/collide/broad_phase.hpp>

#include "rows.hpp"
#include "support/compare.hpp"

namespace {

using kitloft::Rect;

enum class Mix { even, mixed_sizes, far_flung };

/// Moving boxes, as crowded whatever their number.
class Crowd {
public:
    Crowd(int count, Mix mix) {
        std::mt19937 random{1};
        const auto between = [&](float low, float high) { return std::uniform_real_distribution{low, high}(random); };
        const float side = 40 * std::sqrt(static_cast<float>(count));
        for (int i = 0; i < count; ++i) {
            Rect box{between(0, side), between(0, side), between(8, 24), between(8, 24)};
            if (mix == Mix::mixed_sizes) {
                if (i == 0) box = {0, 0, side, side};
                if (i % 50 == 1) box.width *= 20;
                if (i % 50 == 2) box.height *= 20;
                if (i % 2 == 1) box.height /= 20;
            } else if (mix == Mix::far_flung && i % 100 == 0) {
                box.x = between(-1, 1) * std::pow(10.F, between(4, 30));
                box.y = between(-1, 1) * std::pow(10.F, between(4, 30));
            }
            boxes_.push_back(box);
            speeds_.push_back({between(-4, 4), between(-4, 4)});
        }
    }

    const std::vector<Rect>& step() {
        for (std::size_t i = 0; i < boxes_.size(); ++i) {
            boxes_[i].x += speeds_[i][0];
            boxes_[i].y += speeds_[i][1];
        }
        return boxes_;
    }

private:
    std::vector<Rect> boxes_;
    std::vector<std::array<float, 2>> speeds_;
};

constexpr int frames = 10;

std::uint64_t fold(std::uint64_t checksum, std::uint64_t first, std::uint64_t second) {
    return (checksum * 31 + first) * 31 + second;
}

bench::Sample with_broad_phase(int count, Mix mix) {
    Crowd crowd{count, mix};
    kitloft::BroadPhase phase;
    bench::Sample sample;
    const auto frame = [&] {
        phase.rebuild(crowd.step());
        for (const auto& pair : phase.pairs()) sample.checksum = fold(sample.checksum, pair.first, pair.second);
    };
    frame();  // Takes the memory that later frames reuse.
    sample = {};
    for (int i = 0; i < frames; ++i) sample.cost += bench::seconds(frame);
    return sample;
}

bench::Sample with_every_pair(int count) {
    Crowd crowd{count, Mix::even};
    bench::Sample sample;
    const auto frame = [&] {
        const std::vector<Rect>& boxes = crowd.step();
        for (std::size_t a = 0; a < boxes.size(); ++a) {
            for (std::size_t b = a + 1; b < boxes.size(); ++b) {
                if (overlaps(boxes[a], boxes[b])) sample.checksum = fold(sample.checksum, a, b);
            }
        }
    };
    crowd.step();
    for (int i = 0; i < frames; ++i) sample.cost += bench::seconds(frame);
    return sample;
}

void report_growth(const std::string& title, Mix mix) {
    if (!bench::selected(title)) return;
    constexpr std::array counts{1'000, 10'000, 100'000};
    std::array<double, 3> best{1e9, 1e9, 1e9};
    for (int pass = 0; pass < 5; ++pass) {
        for (std::size_t i = 0; i < counts.size(); ++i) {
            best[i] = std::min(best[i], with_broad_phase(counts[i], mix).cost * 1e3 / frames);
        }
    }
    std::array<char, 128> text{};
    std::snprintf(text.data(), text.size(), "1,000: %.3f ms   10,000: %.3f ms (%.1fx)   100,000: %.2f ms (%.1fx again)",
                  best[0], best[1], best[1] / best[0], best[2], best[2] / best[1]);
    bench::report(title, text.data());
}

}  // namespace

int main(int argc, char** argv) {
    bench::select_rows(argc, argv);
    bench::compare({.title = "overlaps among 1,000 moving boxes, per frame", .unit = "ms", .scale = 1e3 / frames},
                   {{"kitloft", [] { return with_broad_phase(1000, Mix::even); }},
                    {"every pair", [] { return with_every_pair(1000); }}});
    report_growth("broad phase growth, similar boxes", Mix::even);
    report_growth("broad phase growth, mixed sizes", Mix::mixed_sizes);
    report_growth("broad phase growth, 1% far-flung", Mix::far_flung);
    horde_rows();
}
