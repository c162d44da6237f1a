#include "app/replay/recording.hpp"

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstddef>
#include <cstring>
#include <span>
#include <system_error>
#include <type_traits>
#include <utility>

#include "core/files.hpp"

namespace kitloft::detail {
namespace {

constexpr std::string_view recording_mark = "\x89KITLOFT REPLAY\n";
constexpr std::uint32_t recording_format = 1;
constexpr std::size_t chunk_head_size = 9;
constexpr std::uint32_t first_checksum = 0x811c9dc5;
constexpr unsigned first_detail_tag = 16;

/// FNV-1a, carried on from chunk to chunk.
std::uint32_t carry_checksum(std::uint32_t checksum, std::string_view bytes) noexcept {
    for (const char byte : bytes) checksum = (checksum ^ static_cast<unsigned char>(byte)) * 0x01000193U;
    return checksum;
}

/// Tells a damaged length from a file that was cut short.
std::uint8_t length_check(std::uint32_t length) noexcept {
    return static_cast<std::uint8_t>(~(length ^ length >> 8U ^ length >> 16U ^ length >> 24U));
}

std::size_t recorded_size(std::uint32_t event_type) noexcept {
    const auto within = [event_type](std::uint32_t first, std::uint32_t last) {
        return event_type >= first && event_type <= last;
    };
    if (event_type == SDL_QUIT) return sizeof(SDL_QuitEvent);
    if (event_type == SDL_WINDOWEVENT) return sizeof(SDL_WindowEvent);
    if (within(SDL_KEYDOWN, SDL_KEYUP)) return sizeof(SDL_KeyboardEvent);
    if (event_type == SDL_TEXTINPUT) return sizeof(SDL_TextInputEvent);
    if (event_type == SDL_MOUSEMOTION) return sizeof(SDL_MouseMotionEvent);
    if (within(SDL_MOUSEBUTTONDOWN, SDL_MOUSEBUTTONUP)) return sizeof(SDL_MouseButtonEvent);
    if (event_type == SDL_MOUSEWHEEL) return sizeof(SDL_MouseWheelEvent);
    if (event_type == SDL_CONTROLLERAXISMOTION) return sizeof(SDL_ControllerAxisEvent);
    if (within(SDL_CONTROLLERBUTTONDOWN, SDL_CONTROLLERBUTTONUP)) return sizeof(SDL_ControllerButtonEvent);
    if (within(SDL_CONTROLLERDEVICEADDED, SDL_CONTROLLERDEVICEREMOVED)) return sizeof(SDL_ControllerDeviceEvent);
    return within(SDL_FINGERDOWN, SDL_FINGERMOTION) ? sizeof(SDL_TouchFingerEvent) : 0;
}

// A `Packer` and an `Unpacker` take the same calls, so one function gives an entry's layout to both.

struct Packer {
    static constexpr bool reads = false;

    template <class T>
    void number(T value, std::uint64_t /*most*/ = 0) {
        auto rest = static_cast<std::uint64_t>(value);
        for (; rest >= 0x80; rest >>= 7U) out.push_back(static_cast<char>(rest | 0x80U));
        out.push_back(static_cast<char>(rest));
    }
    template <class T>
    void word(T value) {
        for (unsigned shift = 0; shift < 32; shift += 8) {
            out.push_back(static_cast<char>(std::bit_cast<std::uint32_t>(value) >> shift));
        }
    }
    void text(std::string_view value) {
        number(value.size());
        out += value;
    }
    void expect(bool /*sound*/) {}

    std::string& out;
};

/// After the first fault, all reads give zero.
struct Unpacker {
    static constexpr bool reads = true;

    std::string_view take(std::uint64_t size) {
        expect(size <= rest.size());
        const std::string_view taken = rest.substr(0, static_cast<std::size_t>(size));
        rest.remove_prefix(taken.size());
        return taken;
    }
    std::uint32_t byte() {
        const std::string_view taken = take(1);
        return taken.empty() ? 0 : static_cast<unsigned char>(taken.front());
    }
    template <class T>
    void number(T& value, std::uint64_t most = UINT64_MAX) {
        std::uint64_t read = 0;
        std::uint64_t next = 0x80;
        for (unsigned shift = 0; shift < 64 && next >= 0x80; shift += 7) {
            next = byte();
            read |= (next & 0x7fU) << shift;
        }
        expect(next < 0x80 && read <= most);
        value = static_cast<T>(sound ? read : 0);
    }
    template <class T>
    void word(T& value) {
        std::uint32_t read = 0;
        for (unsigned shift = 0; shift < 32; shift += 8) read |= byte() << shift;
        value = std::bit_cast<T>(read);
    }
    void text(std::string& value) {
        std::uint64_t size = 0;
        number(size);
        value = take(size);
    }
    void expect(bool condition) {
        if (condition) return;
        sound = false;
        rest = {};
    }

    std::string_view rest;
    bool sound = true;
};

/// `T`, const where it is only being written out.
template <class Io, class T>
using Coded = std::conditional_t<Io::reads, T, const T>;

template <class Io>
void code(Io& io, Coded<Io, glm::vec2>& vector) {
    io.word(vector.x);
    io.word(vector.y);
}

template <class Io>
void code(Io& io, Coded<Io, Button::Step>& step) {
    unsigned flags = (step.held ? 1U : 0U) | (step.pressed ? 2U : 0U) | (step.released ? 4U : 0U);
    io.number(flags, 7);
    io.word(step.value);
    io.expect(step.value >= 0 && step.value <= 1);
    if constexpr (Io::reads) step = {step.value, (flags & 1U) != 0, (flags & 2U) != 0, (flags & 4U) != 0};
}

template <class Io>
void code(Io& io, Coded<Io, RunSetting>& setting) {
    io.text(setting.title);
    io.number(setting.seed);
    io.number(setting.steps_per_second, 1000);
    io.number(setting.repeatable, 1);
    io.number(setting.frames);
    std::size_t count = setting.arguments.size();
    io.number(count, UINT16_MAX);
    if constexpr (Io::reads) setting.arguments.resize(count);
    for (auto& argument : setting.arguments) {
        io.text(argument.name);
        io.text(argument.value);
    }
}

template <class Io>
void code(Io& io, Coded<Io, SDL_Event>& event) {
    std::string bytes{reinterpret_cast<const char*>(&event), recorded_size(event.type)};
    // SDL leaves what follows the text's end unset.
    if (event.type == SDL_TEXTINPUT) bytes.resize(offsetof(SDL_TextInputEvent, text) + std::strlen(event.text.text));
    io.text(bytes);
    if constexpr (Io::reads) {
        std::memset(&event, 0, sizeof event);
        // A later SDL has longer events.
        std::memcpy(&event, bytes.data(), std::min(bytes.size(), sizeof event));
        if (event.type == SDL_TEXTINPUT) event.text.text[sizeof event.text.text - 1] = '\0';
        io.expect(can_record(event));
    }
}

template <class Io>
void code(Io& io, Coded<Io, Surroundings>& around) {
    for (auto* size : {&around.window.size, &around.window.pixel_size}) {
        io.number(size->x, UINT16_MAX);
        io.number(size->y, UINT16_MAX);
    }
    io.number(around.window.display, static_cast<unsigned>(Display::none));
    io.number(around.window.fullscreen, 1);
    io.number(around.window.focused, 1);
    io.number(around.pads, (2U << static_cast<unsigned>(most_pads)) - 1);
}

template <class Io>
void code(Io& io, Coded<Io, ControlChange>& change) {
    io.number(change.index, control_count - 1);
    code(io, change.to);
}

template <class Io>
void code(Io& io, Coded<Io, ActionChange>& change) {
    io.text(change.name);
    code(io, change.to);
}

template <class Io>
void code(Io& io, Coded<Io, MousePlace>& place) {
    code(io, place.window);
    code(io, place.logical);
}

template <class Io>
void code(Io& io, Coded<Io, InputState::Arrivals>& arrivals) {
    code(io, arrivals.motion);
    code(io, arrivals.wheel);
    io.text(arrivals.edits);
    std::string captured = arrivals.captured ? control_name(*arrivals.captured) : "";
    io.text(captured);
    if constexpr (Io::reads) arrivals.captured = find_control(captured);
    io.expect(captured.empty() || arrivals.captured);
}

template <class Io>
void code(Io& io, Coded<Io, StepDigest>& digest) {
    io.word(digest.world);
    io.word(digest.game);
}

template <class Io>
void code(Io& io, Coded<Io, AssetMove>& move) {
    io.number(move.kind, static_cast<unsigned>(AssetMove::Kind::freed));
    io.number(move.call);
    io.number(move.type);
    io.number(move.variant);
    io.text(move.path);
}

template <class Io>
void code(Io& io, Coded<Io, Voice>& voice) {
    io.number(voice);
}

template <class Io>
void code(Io& io, Coded<Io, DataFile>& file) {
    io.text(file.path);
    io.text(file.contents);
    io.expect(stays_in_folder(file.path));
}

template <class Io>
void code_head(Io& io, Coded<Io, Beat>& beat) {
    auto tag = static_cast<unsigned>(beat.kind);
    io.number(tag, static_cast<unsigned>(Beat::Kind::end));
    io.expect(tag != 0);
    if constexpr (Io::reads) beat.kind = tag != 0 ? static_cast<Beat::Kind>(tag) : Beat::Kind::end;
    if (beat.kind == Beat::Kind::start) code(io, beat.setting);
    if (beat.kind == Beat::Kind::event) code(io, beat.event);
    if (beat.kind == Beat::Kind::sound) io.number(beat.microseconds, UINT32_MAX);
    if (beat.kind == Beat::Kind::draw) io.word(beat.fraction);
    if (beat.kind == Beat::Kind::end) io.text(beat.reason);
    io.expect(beat.fraction >= 0 && beat.fraction <= 1);
}

/// Visits each field of details with its tag. The order is the format's: add only at the end.
template <class SomeBeat, class Visit>
void each_detail(SomeBeat& beat, Visit visit) {
    unsigned tag = first_detail_tag;
    const auto visit_all = [&](auto&... fields) { (visit(tag++, fields), ...); };
    visit_all(beat.surroundings, beat.controls, beat.actions, beat.mouse, beat.arrivals, beat.digest, beat.moves,
              beat.ended_voices, beat.files);
}

template <class T>
T& add_one(std::optional<T>& field) {
    return field.emplace();
}

template <class T>
T& add_one(std::vector<T>& field) {
    return field.emplace_back();
}

template <class T>
std::span<const T> all_of(const std::optional<T>& field) {
    return field ? std::span{&*field, 1} : std::span<const T>{};
}

template <class T>
std::span<const T> all_of(const std::vector<T>& field) {
    return field;
}

Beat read_beat(Unpacker& in) {
    Beat beat;
    code_head(in, beat);
    while (!in.rest.empty() && static_cast<unsigned char>(in.rest.front()) >= first_detail_tag) {
        const unsigned read_tag = in.byte();
        bool known = false;
        each_detail(beat, [&](unsigned tag, auto& field) {
            if (tag != read_tag) return;
            known = true;
            code(in, add_one(field));
        });
        in.expect(known);
    }
    return beat;
}

Error recording_error(const std::string& name, const std::string& problem, ErrorCode kind = ErrorCode::bad_data) {
    return {.message = name + ": " + problem, .code = kind, .file = name};
}

/// The contents of all whole chunks, joined.
Result<std::string> join_chunks(std::string_view bytes, const std::string& name) {
    Unpacker in{bytes};
    if (!is_recording(in.take(recording_mark.size()))) {
        return recording_error(name, "this is not a recording. Make one with --record FILE.");
    }
    std::uint32_t format = 0;
    in.word(format);
    if (in.sound && format != recording_format) {
        return recording_error(name,
                               "this recording has format " + std::to_string(format) +
                                   ", and this build reads format " + std::to_string(recording_format) +
                                   ". Replay it with the build that made it.",
                               ErrorCode::unsupported);
    }
    std::string entries;
    std::uint32_t checksum = first_checksum;
    // After a power cut, some file systems end the file with zeros.
    while (in.rest.size() >= chunk_head_size && in.rest.find_first_not_of('\0') != std::string_view::npos) {
        const std::size_t place = bytes.size() - in.rest.size();
        std::uint32_t length = 0;
        std::uint32_t stored = 0;
        in.word(length);
        const bool length_is_sound = in.byte() == length_check(length);
        in.word(stored);
        if (length_is_sound && length > in.rest.size()) break;
        const std::string_view chunk = in.take(length);
        checksum = carry_checksum(checksum, chunk);
        if (!length_is_sound || checksum != stored) {
            return recording_error(name, "the recording is corrupt: the chunk at byte " + std::to_string(place) +
                                             " fails its checksum. Get another copy, or record again.");
        }
        entries += chunk;
    }
    return entries;
}

}  // namespace

bool can_record(const SDL_Event& event) noexcept {
    return recorded_size(event.type) != 0;
}

bool is_recording(std::string_view bytes) noexcept {
    return bytes.starts_with(recording_mark);
}

RecordingWriter::RecordingWriter(std::string path)
    : path_(std::move(path)), file_(path_from_utf8(path_), std::ios::binary), checksum_(first_checksum) {
    std::string head{recording_mark};
    Packer{head}.word(recording_format);
    file_ << head;
}

void RecordingWriter::begin(const Beat& beat) {
    Packer out{pending_};
    code_head(out, beat);
}

void RecordingWriter::add(const Beat& details) {
    Packer out{pending_};
    each_detail(details, [&](unsigned tag, const auto& field) {
        for (const auto& detail : all_of(field)) {
            out.number(tag);
            code(out, detail);
        }
    });
}

Result<void> RecordingWriter::flush() {
    if (pending_.empty()) return {};
    const auto length = static_cast<std::uint32_t>(pending_.size());
    checksum_ = carry_checksum(checksum_, pending_);
    std::string chunk;
    Packer{chunk}.word(length);
    chunk.push_back(static_cast<char>(length_check(length)));
    Packer{chunk}.word(checksum_);
    chunk += pending_;
    pending_.clear();
    if (file_ << chunk << std::flush) return {};
    return recording_error(path_, "cannot write the recording: " + std::generic_category().message(errno),
                           ErrorCode::io);
}

Result<RecordingReader> RecordingReader::parse(std::string_view bytes, const std::string& name) {
    Result<std::string> entries = join_chunks(bytes, name);
    if (!entries) return entries.error();
    if (entries->empty()) return recording_error(name, "the recording is cut short before its start. Record again.");
    RecordingReader recording;
    recording.entries_ = std::move(*entries);
    Unpacker in{recording.entries_};
    for (bool first = true; !in.rest.empty(); first = false) {
        Beat beat = read_beat(in);
        in.expect(recording.cut_short_ && first == (beat.kind == Beat::Kind::start));
        if (beat.kind == Beat::Kind::step) ++recording.steps_;
        if (beat.kind == Beat::Kind::end) recording.cut_short_ = false;
        for (DataFile& file : beat.files) recording.files_.push_back(std::move(file));
    }
    if (in.sound) return recording;
    return recording_error(name, "the recording is corrupt after " + std::to_string(recording.steps_) +
                                     " steps: it has an entry that makes no sense. Record again.");
}

Beat::Kind RecordingReader::next_kind() const noexcept {
    return at_ < entries_.size() ? static_cast<Beat::Kind>(entries_[at_]) : Beat::Kind::end;
}

Beat RecordingReader::take() {
    if (at_ == entries_.size()) return {};
    Unpacker in{std::string_view{entries_}.substr(at_)};
    Beat beat = read_beat(in);
    at_ = entries_.size() - in.rest.size();
    return beat;
}

}  // namespace kitloft::detail
