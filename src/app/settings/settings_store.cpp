#include "app/settings/settings_store.hpp"

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <system_error>
#include <utility>
#include <vector>

#include "core/files.hpp"
#include "json/parse.hpp"
#include "json/print.hpp"

namespace kitloft::detail {
namespace {

constexpr std::uint64_t settings_limit_bytes = std::uint64_t{1} << 20U;
constexpr double seconds_before_saving = 0.5;

Result<Node> parse_settings(std::string_view text) {
    constexpr int most_depth = 32;
    Node document;
    if (Result<void> parsed = parse_json(text, document, {.max_depth = most_depth}); !parsed) return parsed.error();
    if (document.kind != Node::Kind::object) return Error{"it holds " + document.summary() + ", not an object."};
    using namespace settings_section;
    for (const std::string_view name : {general, volumes, window, bindings, game}) {
        const Node* const section = document.member(name);
        if (section == nullptr || section->kind == Node::Kind::object) continue;
        return Error{.message = '"' + section->name + "\" is " + section->summary() + ", not an object.",
                     .line = section->line};
    }
    return document;
}

Node* find_member(Node& object, std::string_view key) {
    const auto found = std::ranges::find(object.children, key, &Node::name);
    return found != object.children.end() ? &*found : nullptr;
}

/// "settings.damaged.json", or with a number if that is taken.
std::filesystem::path free_name_for_damaged(const std::filesystem::path& file) {
    for (int number = 1;; ++number) {
        std::filesystem::path name = file;
        name.replace_extension(number == 1 ? "damaged" : "damaged-" + std::to_string(number)) += file.extension();
        if (std::error_code ignored; !std::filesystem::exists(name, ignored)) return name;
    }
}

}  // namespace

SettingsStore SettingsStore::open(const AppOptions& options) {
    SettingsStore store;
    if (!options.settings || options.settings->file.empty()) return store;
    if (const Result<std::string> folder = data_folder_of(options)) {
        store.path_ = *folder + options.settings->file;
        store.read(options.log);
    } else {
        store.give_up(folder.error().message, options.log);
    }
    return store;
}

SettingsStore SettingsStore::from_text(std::string_view text) {
    SettingsStore store;
    if (Result<Node> document = parse_settings(text)) store.document_ = std::move(*document);
    return store;
}

std::string SettingsStore::text() const {
    std::string out;
    print_json(document_, out, JsonLayout::readable);
    return out;
}

std::string SettingsStore::where(const Node& value) const {
    return (path_.empty() ? "the recorded settings" : path_) + ':' + std::to_string(value.line) + ": ";
}

void SettingsStore::read(const Log& log) {
    const Result<std::string> text = read_whole_file(path_, settings_limit_bytes);
    Result<Node> document = text ? parse_settings(*text) : text.error();
    if (document) {
        document_ = std::move(*document);
    } else if (const Error& error = document.error(); error.code == ErrorCode::io) {
        give_up(error.message, log);
    } else if (error.code == ErrorCode::unsupported) {
        give_up(path_ + ": " + error.message, log);
    } else if (error.code != ErrorCode::not_found) {
        set_aside(error, log);
    }
}

void SettingsStore::set_aside(const Error& damage, const Log& log) {
    const std::string line = damage.line > 0 ? ':' + std::to_string(damage.line) : "";
    const std::string cause = damage.file.empty() ? path_ + line + ": " + damage.message : damage.message;
    const std::filesystem::path kept = free_name_for_damaged(path_from_utf8(path_));
    std::error_code problem;
    std::filesystem::rename(path_from_utf8(path_), kept, problem);
    if (problem) return give_up(cause + "\nIt cannot be renamed: " + problem.message() + '.', log);
    const std::string name = path_to_utf8(kept.filename());
    log.write(LogLevel::warning, cause + "\nThe defaults are used, and the damaged file is kept as " + name +
                                     ". To have those settings back, mend it and rename it.");
    set(settings_section::general, "damaged_file", json_text(name));
}

void SettingsStore::give_up(const std::string& cause, const Log& log) {
    log.write(LogLevel::warning, cause + "\nThe default settings are used, and changes to them will not be saved.");
    path_.clear();
    save_failed = true;
}

const Node* SettingsStore::find(std::string_view section, std::string_view key) const noexcept {
    const Node* const members = document_.member(section);
    return members != nullptr ? members->member(key) : nullptr;
}

void SettingsStore::set(std::string_view section, std::string_view key, Node value) {
    Node* members = find_member(document_, section);
    if (members == nullptr) members = &document_.add(section, Node{Node::Kind::object});
    if (Node* const old = find_member(*members, key)) {
        if (*old == value) return;
        value.name = key;
        *old = std::move(value);
    } else {
        members->add(key, std::move(value));
    }
    mark_changed();
}

void SettingsStore::erase(std::string_view section, std::string_view key) {
    Node* const members = find_member(document_, section);
    const auto has_key = [key](const Node& member) { return member.name == key; };
    if (members != nullptr && std::erase_if(members->children, has_key) > 0) mark_changed();
}

void SettingsStore::mark_changed() noexcept {
    unsaved_ = save_due_ = true;
    quiet_seconds_ = 0;
}

void SettingsStore::update(double elapsed_seconds, const Log& log) {
    quiet_seconds_ += elapsed_seconds;
    if (save_due_ && quiet_seconds_ >= seconds_before_saving) flush(log);
}

void SettingsStore::flush(const Log& log) {
    save_due_ = false;
    if (!unsaved_ || path_.empty()) return;
    const Result<void> written = write_whole_file(path_, text());
    if (!written && !save_failed) log.write(LogLevel::error, "The settings are not saved. " + written.error().message);
    unsaved_ = save_failed = !written;
}

}  // namespace kitloft::detail
