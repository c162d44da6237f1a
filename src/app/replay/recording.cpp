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

#include <kitloft/core/detail/fnv.hpp>

#include "core/files.hpp"

namespace kitloft::detail {
namespace {

constexpr std::string_view recording_magic = "\x89KITLOFT REPLAY\n";
constexpr std::uint32_t recording_format = 2;  // Format 1 is the same, but has no tag above 24.
constexpr std::size_t chunk_header_size = 9;
constexpr unsigned first_detail_tag = 16;

/// A check byte, which tells a damaged length from a truncated file.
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

// An `EntryWriter` and an `EntryReader` take the same calls, so one `serialize` function writes and reads an entry.

struct EntryWriter {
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
    void expect(bool /*condition*/) {}

    std::string& out;
};

/// After the first error, all reads give zero.
struct EntryReader {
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
        value = static_cast<T>(ok ? read : 0);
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
        ok = false;
        rest = {};
    }

    std::string_view rest;
    bool ok = true;
};

/// `T`, const where it is only being written out.
template <class Io, class T>
using Serialized = std::conditional_t<Io::reads, T, const T>;

template <class Io>
void serialize(Io& io, Serialized<Io, glm::vec2>& vector) {
    io.word(vector.x);
    io.word(vector.y);
}

template <class Io>
void serialize(Io& io, Serialized<Io, Button::Step>& step) {
    unsigned flags = (step.held ? 1U : 0U) | (step.pressed ? 2U : 0U) | (step.released ? 4U : 0U);
    io.number(flags, 7);
    io.word(step.value);
    io.expect(step.value >= 0 && step.value <= 1);
    if constexpr (Io::reads) step = {step.value, (flags & 1U) != 0, (flags & 2U) != 0, (flags & 4U) != 0};
}

template <class Io>
void serialize(Io& io, Serialized<Io, RecordedOptions>& recorded) {
    io.text(recorded.title);
    io.number(recorded.seed);
    io.number(recorded.steps_per_second, 1000);
    io.number(recorded.repeatable, 1);
    io.number(recorded.frames);
    std::size_t count = recorded.arguments.size();
    io.number(count, UINT16_MAX);
    if constexpr (Io::reads) recorded.arguments.resize(count);
    for (auto& argument : recorded.arguments) {
        io.text(argument.name);
        io.text(argument.value);
    }
}

template <class Io>
void serialize(Io& io, Serialized<Io, SDL_Event>& event) {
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
void serialize(Io& io, Serialized<Io, DeviceStatus>& devices) {
    for (auto* size : {&devices.window.size, &devices.window.pixel_size}) {
        io.number(size->x, UINT16_MAX);
        io.number(size->y, UINT16_MAX);
    }
    io.number(devices.window.display, static_cast<unsigned>(Display::none));
    io.number(devices.window.fullscreen, 1);
    io.number(devices.window.focused, 1);
    io.number(devices.pads, (2U << static_cast<unsigned>(most_pads)) - 1);
}

template <class Io>
void serialize(Io& io, Serialized<Io, ControlChange>& change) {
    io.number(change.index, control_count - 1);
    serialize(io, change.to);
}

template <class Io>
void serialize(Io& io, Serialized<Io, ActionChange>& change) {
    io.text(change.name);
    serialize(io, change.to);
}

template <class Io>
void serialize(Io& io, Serialized<Io, MousePosition>& mouse) {
    serialize(io, mouse.window);
    serialize(io, mouse.logical);
}

template <class Io>
void serialize(Io& io, Serialized<Io, InputState::Deltas>& deltas) {
    serialize(io, deltas.motion);
    serialize(io, deltas.wheel);
    io.text(deltas.edits);
    std::string captured = deltas.captured ? control_name(*deltas.captured) : "";
    io.text(captured);
    if constexpr (Io::reads) deltas.captured = find_control(captured);
    io.expect(captured.empty() || deltas.captured);
}

template <class Io>
void serialize(Io& io, Serialized<Io, StepDigest>& digest) {
    io.word(digest.world);
    io.word(digest.game);
}

template <class Io>
void serialize(Io& io, Serialized<Io, TapeEvent>& move) {
    io.number(move.kind, static_cast<unsigned>(TapeEvent::Kind::freed));
    io.number(move.call);
    io.number(move.type);
    io.number(move.variant);
    io.text(move.path);
}

template <class Io>
void serialize(Io& io, Serialized<Io, Voice>& voice) {
    io.number(voice);
}

template <class Io>
void serialize(Io& io, Serialized<Io, DataFile>& file) {
    io.text(file.path);
    io.text(file.contents);
    io.expect(stays_in_folder(file.path));
}

template <class Io>
void serialize(Io& io, Serialized<Io, Touch>& touch) {
    io.number(touch.id);
    io.number(touch.pressed, 1);
    io.number(touch.released, 1);
    serialize(io, touch.logical);
    serialize(io, touch.start);
}

template <class Io>
void serialize(Io& io, Serialized<Io, TextComposition>& composition) {
    io.text(composition.text);
    io.number(composition.cursor, composition.text.size());
    io.number(composition.selected_bytes, composition.text.size() - composition.cursor);
}

template <class Io>
void serialize(Io& io, Serialized<Io, InputState::Editing>& editing) {
    io.number(editing.shortcuts, 7);
    io.text(editing.pasted);
}

template <class Io>
void serialize(Io& io, Serialized<Io, SystemAnswer>& answer) {
    io.text(answer.question);
    io.text(answer.text);
    unsigned failure = answer.failure ? static_cast<unsigned>(*answer.failure) + 1 : 0;
    io.number(failure, static_cast<unsigned>(ErrorCode::unsupported) + 1);
    if constexpr (Io::reads) {
        if (failure != 0) answer.failure = static_cast<ErrorCode>(failure - 1);
    }
}

template <class Io>
void serialize(Io& io, Serialized<Io, RecordedSettings>& settings) {
    io.text(settings.text);
    io.number(settings.desktop.x, UINT16_MAX);
    io.number(settings.desktop.y, UINT16_MAX);
}

template <class Io>
void serialize(Io& io, Serialized<Io, bool>& flag) {
    io.number(flag, 1);
}

template <class Io>
void serialize(Io& io, Serialized<Io, EventPad>& pad) {
    io.number(pad.number, most_pads);
}

template <class Io>
void serialize_header(Io& io, Serialized<Io, RecordedPhase>& phase) {
    auto tag = static_cast<unsigned>(phase.kind);
    io.number(tag, static_cast<unsigned>(PhaseKind::end));
    io.expect(tag != 0);
    if constexpr (Io::reads) phase.kind = tag != 0 ? static_cast<PhaseKind>(tag) : PhaseKind::end;
    if (phase.kind == PhaseKind::start) serialize(io, phase.recorded);
    if (phase.kind == PhaseKind::event) serialize(io, phase.event);
    if (phase.kind == PhaseKind::sound) io.number(phase.microseconds, UINT32_MAX);
    if (phase.kind == PhaseKind::draw) io.word(phase.fraction);
    if (phase.kind == PhaseKind::end) io.text(phase.reason);
    io.expect(phase.fraction >= 0 && phase.fraction <= 1);
}

/// Visits each field of details with its tag. The order is the format's: add only at the end.
template <class SomePhase, class Visit>
void each_detail(SomePhase& phase, Visit visit) {
    unsigned tag = first_detail_tag;
    const auto visit_all = [&](auto&... fields) { (visit(tag++, fields), ...); };
    visit_all(phase.devices, phase.controls, phase.actions, phase.mouse, phase.deltas, phase.digest, phase.moves,
              phase.ended_voices, phase.files, phase.touches, phase.composition, phase.editing, phase.answers,
              phase.settings, phase.save_failed, phase.pad);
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

RecordedPhase read_phase(EntryReader& in) {
    RecordedPhase phase;
    serialize_header(in, phase);
    while (!in.rest.empty() && static_cast<unsigned char>(in.rest.front()) >= first_detail_tag) {
        const unsigned read_tag = in.byte();
        bool known = false;
        each_detail(phase, [&](unsigned tag, auto& field) {
            if (tag != read_tag) return;
            known = true;
            serialize(in, add_one(field));
        });
        in.expect(known);
    }
    return phase;
}

Error recording_error(const std::string& name, const std::string& problem, ErrorCode kind = ErrorCode::bad_data) {
    return {.message = name + ": " + problem, .code = kind, .file = name};
}

/// Whether the bytes from `begin` to `end` run into zeros such as a power cut leaves where data never reached the disk:
/// to the end of the file, or through their part of a sector. The rest of that sector may be from an earlier write.
bool reaches_unwritten_zeros(std::string_view file, std::size_t begin, std::size_t end) {
    constexpr std::size_t sector_size = 512;
    const std::size_t tail = file.find_last_not_of('\0') + 1;
    // A whole recording ends in one zero.
    if (tail < end && (file.size() - tail > 1 || tail % sector_size == 0)) return true;
    for (std::size_t at = begin; at < end;) {
        const std::string_view part = file.substr(at, sector_size - at % sector_size);
        if (part.find_first_not_of('\0') == std::string_view::npos) return true;
        at += part.size();
    }
    return false;
}

/// The contents of all whole chunks, joined.
Result<std::string> join_chunks(std::string_view bytes, const std::string& name) {
    EntryReader in{bytes};
    if (!is_recording(in.take(recording_magic.size()))) {
        return recording_error(name, "this is not a recording. Make one with --record FILE.");
    }
    std::uint32_t format = 0;
    in.word(format);
    if (in.ok && (format == 0 || format > recording_format)) {
        return recording_error(name,
                               "this recording has format " + std::to_string(format) +
                                   ", and this build reads up to format " + std::to_string(recording_format) +
                                   ". Replay it with the build that made it.",
                               ErrorCode::unsupported);
    }
    std::string entries;
    std::uint32_t checksum = fnv1a_32_basis;
    while (in.rest.size() >= chunk_header_size) {
        const std::size_t offset = bytes.size() - in.rest.size();
        std::uint32_t length = 0;
        std::uint32_t stored = 0;
        in.word(length);
        const bool length_ok = in.byte() == length_check(length);
        in.word(stored);
        if (length_ok && length > in.rest.size()) break;
        const std::string_view chunk = in.take(length_ok ? length : 0);
        checksum = fnv1a_32(chunk, checksum);
        if (!length_ok || checksum != stored) {
            if (reaches_unwritten_zeros(bytes, offset, bytes.size() - in.rest.size())) break;
            return recording_error(name, "the recording is corrupt: the chunk at byte " + std::to_string(offset) +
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
    return bytes.starts_with(recording_magic);
}

RecordingWriter::RecordingWriter(std::string path)
    : path_(std::move(path)), file_(path_from_utf8(path_), std::ios::binary), checksum_(fnv1a_32_basis) {
    std::string head{recording_magic};
    EntryWriter{head}.word(recording_format);
    file_ << head;
}

void RecordingWriter::begin(const RecordedPhase& phase) {
    EntryWriter out{pending_};
    serialize_header(out, phase);
}

void RecordingWriter::add(const RecordedPhase& details) {
    EntryWriter out{pending_};
    each_detail(details, [&](unsigned tag, const auto& field) {
        for (const auto& detail : all_of(field)) {
            out.number(tag);
            serialize(out, detail);
        }
    });
}

Result<void> RecordingWriter::flush() {
    if (pending_.empty()) return {};
    const auto length = static_cast<std::uint32_t>(pending_.size());
    checksum_ = fnv1a_32(pending_, checksum_);
    std::string chunk;
    EntryWriter{chunk}.word(length);
    chunk.push_back(static_cast<char>(length_check(length)));
    EntryWriter{chunk}.word(checksum_);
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
    EntryReader in{recording.entries_};
    for (bool first = true; !in.rest.empty(); first = false) {
        RecordedPhase phase = read_phase(in);
        in.expect(recording.truncated_ && first == (phase.kind == PhaseKind::start));
        if (phase.kind == PhaseKind::step) ++recording.steps_;
        if (phase.kind == PhaseKind::end) recording.truncated_ = false;
        for (const ActionChange& change : phase.actions) {
            for (std::size_t mark = 0; mark < camera_marks.size(); ++mark)
                recording.has_camera_marks_[mark] |= change.name == camera_marks[mark];
        }
        for (DataFile& file : phase.files) recording.files_.push_back(std::move(file));
        for (const SystemAnswer& answer : phase.answers) recording.answers_.emplace(answer.question, answer);
    }
    if (in.ok) return recording;
    return recording_error(name, "the recording is corrupt after " + std::to_string(recording.steps_) +
                                     " steps: it has an entry that makes no sense. Record again.");
}

const SystemAnswer* RecordingReader::find_answer(const std::string& question) const {
    const auto found = answers_.find(question);
    return found != answers_.end() ? &found->second : nullptr;
}

PhaseKind RecordingReader::next_kind() const noexcept {
    return at_ < entries_.size() ? static_cast<PhaseKind>(entries_[at_]) : PhaseKind::end;
}

RecordedPhase RecordingReader::take() {
    if (at_ == entries_.size()) return {};
    EntryReader in{std::string_view{entries_}.substr(at_)};
    RecordedPhase phase = read_phase(in);
    at_ = entries_.size() - in.rest.size();
    return phase;
}

}  // namespace kitloft::detail
