#include <algorithm>
#include <climits>
#include <cmath>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include <kitloft/assets/assets.hpp>

#include "core/color_text.hpp"
#include "core/quote.hpp"
#include "effects/particles/parts.hpp"
#include "json/small_file.hpp"
#include "save/scenes/plan.hpp"

namespace kitloft {
namespace detail {
namespace {

constexpr std::size_t most_in_a_list = 16;  // Emitters, bursts, and a palette's colours.
constexpr std::size_t most_curve_points = 64;
constexpr long long most_alive_in_effect = 250'000;
constexpr long long farthest = 1'000'000;  // For lengths, speeds, angles and times.

struct NumberLimits {
    double least = -farthest;
    double most = farthest;
    bool whole = false;
};

/// A part, and what cannot be settled until its image has loaded.
struct PartDraft {
    ParticlePart part;
    std::optional<ParticleRange> size;
    float stretch = 1;
    Rect source{};
    glm::ivec2 grid{1, 1};
    int line = 0;
};

template <class Value>
using Curve = std::vector<std::pair<float, Value>>;

float mixed(float from, float to, float share) noexcept {
    return from + (to - from) * share;
}

Color mixed(Color from, Color to, float share) noexcept {
    const auto channel = [share](float a, float b) {
        return static_cast<std::uint8_t>(std::lround(mixed(a, b, share)));
    };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), channel(from.a, to.a)};
}

template <class Value>
std::array<Value, life_moments + 1> sampled(const Curve<Value>& curve) {
    std::array<Value, life_moments + 1> values{};
    std::size_t next = 0;
    for (std::size_t moment = 0; moment <= life_moments; ++moment) {
        const float at = static_cast<float>(moment) / life_moments;
        while (next < curve.size() && curve[next].first <= at) ++next;
        const auto& [from_at, from] = curve[next == 0 ? 0 : next - 1];
        const auto& [to_at, to] = curve[std::min(next, curve.size() - 1)];
        values[moment] = to_at > from_at ? mixed(from, to, (at - from_at) / (to_at - from_at)) : from;
    }
    return values;
}

/// Keeps the first error, and goes on with harmless values.
class ParticleReader {
public:
    explicit ParticleReader(LoadContext& in) noexcept : in_(in) {}

    Result<std::vector<PartDraft>> read(const Node& top) {
        const Node* const format = top.member("kitloft_particles");
        if (format == nullptr) {
            return Error{R"(this is not a particle effect. One is an object that starts with "kitloft_particles": 1.)",
                         ErrorCode::bad_data, top.line};
        }
        key_ = format->name;
        if (number(*format, {1, farthest, true}) > 1) {
            fail(*format, "this file has a newer format than 1, which this Kitloft reads. Use a newer one.",
                 ErrorCode::unsupported);
        }
        std::vector<PartDraft> drafts;
        if (const Node* emitters = top.member("emitters")) {
            expect_keys(top, {"kitloft_particles", "emitters"});
            key_ = emitters->name;
            for (const Node& emitter : list(*emitters, most_in_a_list)) drafts.push_back(read_part(emitter, false));
        } else {
            drafts.push_back(read_part(top, true));
        }
        double alive = 0;
        for (const PartDraft& draft : drafts) alive += draft.part.most_alive();
        key_ = {};
        if (alive > most_alive_in_effect) {
            fail(top,
                 "up to " + short_number(alive) + " particles would be alive at once, and the limit is " +
                     std::to_string(most_alive_in_effect) + ". Lower the rates, the bursts or the lifetimes.",
                 ErrorCode::over_limit);
        }
        if (error_) return *error_;
        return drafts;
    }

private:
    void fail(const Node& at, const std::string& message, ErrorCode code = ErrorCode::bad_data) {
        if (!error_) error_ = Error{(key_.empty() ? "" : std::string{key_} + ": ") + message, code, at.line};
    }

    void expected(const Node& found, const std::string& wanted) {
        fail(found, "expected " + wanted + ", but found " + found.summary() + ".");
    }

    /// `also` is allowed without being offered.
    void expect_keys(const Node& object, std::initializer_list<std::string_view> keys, std::string_view also = {}) {
        if (object.kind != Node::Kind::object) return expected(object, "an object");
        for (const Node& member : object.children) {
            if (std::ranges::find(keys, member.name) != keys.end() || (!also.empty() && member.name == also)) continue;
            NameSuggester nearest{member.name};
            std::string listed;
            for (const std::string_view key : keys) {
                nearest.offer(key);
                listed.append(listed.empty() ? "It may have: " : ", ").append(key);
            }
            key_ = {};
            return fail(member, "there is no key " + in_quotes(member.name) + " here." + nearest.advice(listed + "."));
        }
    }

    /// Returns the member, and names it in the errors that follow.
    const Node* at(const Node& object, std::string_view key) {
        const Node* const member = object.find(key);
        if (member != nullptr) key_ = member->name;
        return member;
    }

    std::span<const Node> list(const Node& from, std::size_t most, std::size_t least = 1) {
        if (from.kind == Node::Kind::array && from.size() >= least && from.size() <= most) return from.children;
        expected(from, "a list of " + (least == most ? "" : std::to_string(least) + " to ") + std::to_string(most));
        return {};
    }

    double number(const Node& from, NumberLimits limits = {}) {
        if (from.kind == Node::Kind::number && from.number >= limits.least && from.number <= limits.most &&
            (!limits.whole || from.number == std::floor(from.number))) {
            return from.number;
        }
        expected(from, std::string{limits.whole ? "a whole number" : "a number"} + " from " +
                           short_number(limits.least) + " to " + short_number(limits.most));
        return limits.least;
    }

    template <class Number>
    void read_number(const Node& object, std::string_view key, Number& into, NumberLimits limits = {}) {
        if (const Node* member = at(object, key)) into = static_cast<Number>(number(*member, limits));
    }

    glm::vec2 pair(const Node& from, NumberLimits limits = {}) {
        const std::span<const Node> both = list(from, 2, 2);
        if (both.empty()) return glm::vec2{static_cast<float>(limits.least)};
        const double first = number(both[0], limits);
        return {first, number(both[1], limits)};
    }

    ParticleRange range(const Node& from, NumberLimits limits, float unit = 1) {
        const glm::vec2 ends =
            from.kind == Node::Kind::array ? pair(from, limits) : glm::vec2{static_cast<float>(number(from, limits))};
        return {std::min(ends.x, ends.y) * unit, std::max(ends.x, ends.y) * unit};
    }

    void read_flag(const Node& object, std::string_view key, bool& into) {
        const Node* const member = at(object, key);
        if (member == nullptr) return;
        if (member->kind != Node::Kind::boolean) return expected(*member, "true or false");
        into = member->integer != 0;
    }

    /// Returns the index of the name, which is 0 if the key is missing.
    int choice(const Node& object, std::string_view key, std::initializer_list<std::string_view> names) {
        const Node* const member = at(object, key);
        if (member == nullptr) return 0;
        const auto* const found = std::ranges::find(names, member->text);
        if (member->kind == Node::Kind::text && found != names.end()) return static_cast<int>(found - names.begin());
        std::string listed;
        for (const std::string_view name : names) listed.append(listed.empty() ? "one of " : ", ").append(name);
        expected(*member, listed);
        return 0;
    }

    Color color(const Node& from) {
        const std::optional<Color> read = from.kind == Node::Kind::text ? color_in_text(from.text) : std::nullopt;
        if (!read) expected(from, R"(a colour as "#rrggbb" or "#rrggbbaa")");
        return read.value_or(Color{});
    }

    template <class Value, class Read>
    std::array<Value, life_moments + 1> curve(const Node* from, Value otherwise, Read read) {
        Curve<Value> points;
        const std::span<const Node> listed = from != nullptr && from->kind == Node::Kind::array
                                                 ? list(*from, most_curve_points)
                                                 : std::span<const Node>{};
        for (const Node& point : listed) {
            if (listed.front().kind != Node::Kind::array) {
                const auto gaps = static_cast<float>(std::max<std::size_t>(listed.size() - 1, 1));
                points.emplace_back(static_cast<float>(points.size()) / gaps, read(point));
            } else if (const std::span<const Node> both = list(point, 2, 2); !both.empty()) {
                const auto moment = static_cast<float>(number(both[0], {0, 1}));
                if (!points.empty() && moment < points.back().first) fail(point, "the moments must rise from 0 to 1.");
                points.emplace_back(moment, read(both[1]));
            }
        }
        if (points.empty()) points.emplace_back(0.F, from != nullptr ? read(*from) : otherwise);
        return error_ ? std::array<Value, life_moments + 1>{} : sampled(points);
    }

    TimedBurst timed_burst(const Node& from) {
        TimedBurst burst;
        expect_keys(from, {"count", "at", "every", "times"});
        if (from.find("count") == nullptr) fail(from, R"(a burst needs a "count".)");
        read_number(from, "count", burst.count, {1, most_alive_in_effect, true});
        read_number(from, "at", burst.at, {0});
        read_number(from, "every", burst.every, {0.01});
        if (from.find("every") != nullptr) burst.times = never_ends;
        read_number(from, "times", burst.times, {1, farthest, true});
        if (burst.times > 1 && from.find("every") == nullptr) fail(from, R"(a burst that repeats needs an "every".)");
        return burst;
    }

    void read_emission(const Node& from, ParticlePart& part) {
        read_number(from, "rate", part.rate, {0});
        read_number(from, "delay", part.delay, {0});
        read_number(from, "duration", part.duration, {0});
        read_flag(from, "prewarm", part.prewarm);
        if (const Node* count = at(from, "burst"))
            part.bursts.push_back({static_cast<std::int64_t>(number(*count, {1, most_alive_in_effect, true}))});
        if (const Node* bursts = at(from, "bursts")) {
            for (const Node& burst : list(*bursts, most_in_a_list)) part.bursts.push_back(timed_burst(burst));
        }
        key_ = {};
        if (part.rate == 0 && part.bursts.empty() && !error_)
            in_.warn(R"(this emitter emits nothing. Give it a "rate" or a "burst".)", from.line);
    }

    void read_shape(const Node& from, ParticlePart& part) {
        if (from.kind == Node::Kind::text && from.text == "point") return;
        if (from.kind != Node::Kind::object || from.size() != 1)
            return expected(from, R"("point", {"circle": radius}, {"ring": radius} or {"box": [width, height]})");
        expect_keys(from, {"circle", "ring", "box"});
        const Node& size = from.children.front();
        part.shape = size.name == "box"    ? EmitterShape::box
                     : size.name == "ring" ? EmitterShape::ring
                                           : EmitterShape::circle;
        part.half_extent =
            size.name == "box" ? pair(size, {0}) / 2.F : glm::vec2{static_cast<float>(number(size, {0}))};
    }

    void read_motion(const Node& from, ParticlePart& part) {
        constexpr float degree = 1.F / 360;
        if (const Node* shape = at(from, "shape")) read_shape(*shape, part);
        if (const Node* lifetime = at(from, "lifetime"))
            part.lifetime = range(*lifetime, {0.001, longest_particle_life});
        if (const Node* speed = at(from, "speed")) part.speed = range(*speed, {});
        if (const Node* direction = at(from, "direction")) {
            part.outward = direction->kind == Node::Kind::text && direction->text == "outward";
            if (!part.outward && direction->kind != Node::Kind::number)
                expected(*direction, R"(an angle or "outward")");
            part.direction = part.outward ? 0 : static_cast<float>(number(*direction)) * degree;
            part.spread = 0;
        }
        if (const Node* spread = at(from, "spread"))
            part.spread = static_cast<float>(number(*spread, {0, 360})) * degree;
        if (part.outward && part.half_extent == glm::vec2{0, 0}) part.spread = 1;
        if (const Node* gravity = at(from, "gravity")) part.gravity = pair(*gravity);
        read_number(from, "drag", part.drag, {0, 1000});
        if (const Node* rotation = at(from, "rotation")) part.rotation = range(*rotation, {}, degree);
        if (const Node* spin = at(from, "spin")) part.spin = range(*spin, {}, degree);
        read_flag(from, "face_motion", part.face_motion);
        part.local = choice(from, "space", {"world", "local"}) == 1;
    }

    void read_image(const Node& from, PartDraft& draft) {
        if (const Node* source = at(from, "source")) {
            if (const std::span<const Node> four = list(*source, 4, 4); !four.empty()) {
                const auto side = [&](std::size_t index, double least) {
                    return static_cast<float>(number(four[index], {least}));
                };
                draft.source = {side(0, 0), side(1, 0), side(2, 1), side(3, 1)};
            }
        }
        if (const Node* grid = at(from, "grid")) draft.grid = pair(*grid, {1, 32, true});
        draft.part.random_frame = choice(from, "frames", {"over_life", "random"}) == 1;
        const Node* const image = at(from, "image");
        if (image == nullptr) {
            for (const std::string_view key : {"source", "grid", "frames"}) {
                if (const Node* needless = at(from, key)) fail(*needless, R"(this needs an "image".)");
            }
        } else if (image->kind != Node::Kind::text || image->text.empty()) {
            expected(*image, "a path in quotes");
        } else if (!error_) {
            draft.part.image = in_.load_optional<Image>(image->text);
        }
    }

    void read_look(const Node& from, PartDraft& draft) {
        ParticlePart& part = draft.part;
        if (const Node* size = at(from, "size")) draft.size = range(*size, {0});
        read_number(from, "stretch", draft.stretch, {0, 1000});
        part.sizes = curve(at(from, "size_over_life"), 1.F,
                           [this](const Node& value) { return static_cast<float>(number(value, {0, 1000})); });
        const auto colors = curve(at(from, "color"), Color{}, [this](const Node& value) { return color(value); });
        if (const Node* palette = at(from, "palette")) {
            for (const Node& listed : list(*palette, most_in_a_list)) {
                const Color hue = color(listed);
                for (Color& each : part.colors.emplace_back(colors)) each = each * hue;
            }
        }
        if (part.colors.empty()) part.colors.push_back(colors);
        part.filter = static_cast<Filter>(choice(from, "filter", {"nearest", "linear", "mipmap"}));
        part.blend = static_cast<Blend>(choice(from, "blend", {"alpha", "additive", "multiply", "screen"}));
        read_number(from, "layer", part.layer, {INT_MIN, INT_MAX, true});
        read_number(from, "depth", part.depth, {-1e9, 1e9});
    }

    PartDraft read_part(const Node& from, bool is_top) {
        PartDraft draft;
        draft.line = from.line;
        expect_keys(from,
                    {"rate",   "delay",     "duration",       "prewarm", "burst",   "bursts",   "shape",  "lifetime",
                     "speed",  "direction", "spread",         "gravity", "drag",    "rotation", "spin",   "face_motion",
                     "size",   "stretch",   "size_over_life", "color",   "palette", "image",    "source", "grid",
                     "frames", "filter",    "blend",          "space",   "layer",   "depth"},
                    is_top ? "kitloft_particles" : "");
        read_emission(from, draft.part);
        read_motion(from, draft.part);
        read_look(from, draft);
        read_image(from, draft);
        return draft;
    }

    LoadContext& in_;
    std::string_view key_;
    std::optional<Error> error_;
};

Result<std::vector<PartDraft>> read_particle_file(LoadContext& in) {
    if (const Result<void> fits = check_small_file_size(in.bytes().size(), "a particle file"); !fits)
        return fits.error();
    const Result<Node> top = parse_small_json_file(in.text());
    if (!top) return top.error();
    return ParticleReader{in}.read(*top);
}

/// Returns the size of a frame.
Result<glm::vec2> cut_frames(PartDraft& draft) {
    constexpr glm::vec2 plain_square{4, 4};
    const Image* const image = draft.part.image.get();
    if (image == nullptr || image->width == 0 || image->height == 0) return plain_square;
    const glm::vec2 whole{image->width, image->height};
    const Rect source = draft.source.empty() ? Rect{0, 0, whole.x, whole.y} : draft.source;
    if (source.right() > whole.x || source.bottom() > whole.y) {
        return Error{"source: it ends at " + short_number(source.right()) + ", " + short_number(source.bottom()) +
                         ", but " + in_quotes(draft.part.image.path()) + " is " + std::to_string(image->width) +
                         " by " + std::to_string(image->height) + ". Move it, or export a larger image.",
                     ErrorCode::bad_data, draft.line};
    }
    const glm::vec2 frame = glm::vec2{source.width, source.height} / glm::vec2{draft.grid};
    draft.part.source = source;
    draft.part.frames.clear();
    for (int row = 0; row < draft.grid.y; ++row) {
        for (int column = 0; column < draft.grid.x; ++column) {
            // Rounding must not take the last one past the edge.
            const glm::vec2 corner = glm::vec2{source.x, source.y} + frame * glm::vec2{column, row};
            draft.part.frames.push_back({corner.x, corner.y, std::min(frame.x, source.right() - corner.x),
                                         std::min(frame.y, source.bottom() - corner.y)});
        }
    }
    return frame;
}

Result<ParticleEffect> finish_particle_file(LoadContext& in, std::vector<PartDraft>& drafts) {
    std::vector<ParticlePart> parts;
    std::size_t size_bytes = 0;
    for (PartDraft& draft : drafts) {
        const Result<glm::vec2> frame = cut_frames(draft);
        if (!frame) return frame.error();
        ParticlePart& part = parts.emplace_back(std::move(draft.part));
        part.size = draft.size.value_or(ParticleRange{frame->x, frame->x});
        part.half_sides = glm::vec2{draft.stretch, frame->y / frame->x} / 2.F;
        size_bytes += sizeof part + std::span{part.colors}.size_bytes() + std::span{part.frames}.size_bytes();
    }
    in.set_size_bytes(size_bytes);
    return ParticleAccess::make(std::move(parts));
}

}  // namespace
}  // namespace detail

void add_particle_loader(Assets& assets) {
    assets.add_loader<ParticleEffect>(&detail::read_particle_file, &detail::finish_particle_file,
                                      {.extensions = {"particles.json"}});
}

}  // namespace kitloft
