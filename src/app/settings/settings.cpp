#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <utility>
#include <variant>

#include <kitloft/app/settings.hpp>
#include <kitloft/core/detail/stop.hpp>

#include "app/app_access.hpp"
#include "app/audio/audio_access.hpp"
#include "app/data_folder.hpp"
#include "app/input/valid_text.hpp"
#include "app/settings/control_labels.hpp"
#include "app/settings/settings_state.hpp"
#include "app/window/window_state.hpp"
#include "core/quote.hpp"
#include "core/utf8.hpp"

namespace kitloft {
namespace {

namespace section = detail::settings_section;
using detail::Node;
using OwnValue = SettingsOptions::Value;

constexpr std::size_t most_setting_text_bytes = 4096;

template <class Item>
const Item* find_listed(const std::vector<Item>& items, std::string Item::* name, std::string_view wanted) {
    const auto found = std::ranges::find(items, wanted, name);
    return found != items.end() ? &*found : nullptr;
}

/// `list` names the field of `SettingsOptions`.
template <class Item>
const Item& get_listed(const std::vector<Item>& items, std::string Item::* name, std::string_view wanted,
                       const char* list) {
    if (const Item* const found = find_listed(items, name, wanted)) return *found;
    detail::stop({"PlayerSettings: \"", wanted, "\" is not among SettingsOptions::", list, ". Add it there."});
}

template <class Type>
const OwnValue& get_own(const SettingsOptions& options, std::string_view key) {
    const OwnValue& value = get_listed(options.values, &OwnValue::key, key, "values");
    if (std::holds_alternative<Type>(value.initial)) return value;
    detail::stop({"PlayerSettings: \"", key, "\" has another type. Use flag, number or text to suit its `initial`."});
}

const SettingsOptions::Action& get_action(const SettingsOptions& options, std::string_view name) {
    return get_listed(options.actions, &SettingsOptions::Action::name, name, "actions");
}

const SettingsOptions::Bus& get_bus(const SettingsOptions& options, std::string_view name) {
    return get_listed(options.buses, &SettingsOptions::Bus::name, name, "buses");
}

template <class Item>
Result<void> check_listed(const std::vector<Item>& items, std::string Item::* name, const std::string& list) {
    std::set<std::string_view> seen;
    for (const Item& item : items) {
        if (!(item.*name).empty() && detail::is_valid_utf8(item.*name) && seen.insert(item.*name).second) continue;
        return Error{"SettingsOptions::" + list + ": " + detail::in_quotes(item.*name) +
                     " is empty, not UTF-8 or listed twice. Give each a name of its own."};
    }
    return {};
}

bool is_allowed_text(const OwnValue& value, std::string_view text) {
    return value.choices.empty() || std::ranges::find(value.choices, text) != value.choices.end();
}

double number_within(const Node* saved, double otherwise, double least, double most) {
    if (saved != nullptr && saved->kind == Node::Kind::integer) otherwise = static_cast<double>(saved->integer);
    if (saved != nullptr && saved->kind == Node::Kind::large_integer) {
        otherwise = static_cast<double>(static_cast<std::uint64_t>(saved->integer));
    }
    if (saved != nullptr && saved->kind == Node::Kind::number) otherwise = saved->number;
    return std::clamp(otherwise, least, most);
}

/// To a thousandth, so that the file is easy to read. NaN becomes 0.
Node volume_node(float volume) {
    return detail::json_number(volume > 0 ? std::round(std::min(volume, 1.0F) * 1000.0) / 1000 : 0);
}

std::string text_in(const Node* saved) {
    return saved != nullptr && saved->kind == Node::Kind::text ? saved->text : std::string{};
}

}  // namespace

namespace detail {

Result<void> check_settings_options(const SettingsOptions& options) {
    Result<void> checked = check_listed(options.buses, &SettingsOptions::Bus::name, "buses");
    if (checked) checked = check_listed(options.languages, &SettingsOptions::Language::tag, "languages");
    if (checked) checked = check_listed(options.actions, &SettingsOptions::Action::name, "actions");
    if (checked) checked = check_listed(options.values, &OwnValue::key, "values");
    if (!checked) return checked;
    for (const SettingsOptions::Bus& bus : options.buses) {
        if (bus.volume >= 0 && bus.volume <= 1) continue;
        return Error{"SettingsOptions::buses: the volume of " + in_quotes(bus.name) + " must be from 0 to 1."};
    }
    for (const OwnValue& value : options.values) {
        const double* const number = std::get_if<double>(&value.initial);
        const std::string* const text = std::get_if<std::string>(&value.initial);
        const bool finite = std::isfinite(value.min) && std::isfinite(value.max);
        if ((number != nullptr && !(finite && value.min <= *number && *number <= value.max)) ||
            (text != nullptr && !is_allowed_text(value, *text))) {
            return Error{"SettingsOptions::values: the initial value of " + in_quotes(value.key) +
                         " must be among its choices, or between a finite min and max."};
        }
    }
    if (options.file.empty() || stays_in_folder(options.file)) return {};
    return Error{"SettingsOptions::file must be a path within the data folder, such as \"settings.json\"."};
}

std::unique_ptr<PlayerSettings> SettingsState::create(App& app, SettingsStore store, const RecordedSettings* recorded) {
    return std::unique_ptr<PlayerSettings>{
        new PlayerSettings{std::make_unique<SettingsState>(app, std::move(store), recorded)}};
}

SettingsState::SettingsState(App& owner, SettingsStore opened, const RecordedSettings* recorded)
    : app(owner),
      options(app.options().settings.value_or(SettingsOptions{})),
      store(std::move(opened)),
      window(app.options(), app.window(), store,
             recorded != nullptr ? recorded->desktop : WindowState::of(app.window()).backend().desktop_size()),
      bindings(options.actions, app.options(), app.input(), store),
      language(app, AppAccess::menu_assets(app).language) {}

void SettingsState::start_language() {
    if (options.languages.empty()) return;
    language.choose(language.suggest(options.languages, text_in(store.find(section::general, "language"))));
}

RecordedSettings SettingsState::to_record() const {
    return {store.text(), window.desktop()};
}

void SettingsState::update(double elapsed_seconds) {
    if (store.path().empty()) return;
    window.notice_changes();
    store.update(elapsed_seconds, app.options().log);
}

void SettingsState::flush() {
    window.notice_changes();
    store.flush(app.options().log);
}

void SettingsState::apply_volumes() const {
    const auto gain = [](float volume) { return volume * volume; };
    const PlayerSettings& settings = app.settings();
    AudioAccess::set_player_master_gain(app.audio(), gain(settings.master_volume()));
    for (const SettingsOptions::Bus& bus : options.buses) {
        AudioAccess::set_player_gain(app.audio(), bus.name, gain(settings.volume(bus.name)));
    }
}

}  // namespace detail

PlayerSettings::PlayerSettings(std::unique_ptr<detail::SettingsState> state) noexcept : state_(std::move(state)) {}
PlayerSettings::~PlayerSettings() = default;

const SettingsOptions& PlayerSettings::options() const noexcept {
    return state_->options;
}

float PlayerSettings::master_volume() const {
    return static_cast<float>(number_within(state_->store.find(section::general, "master_volume"), 1, 0, 1));
}

void PlayerSettings::set_master_volume(float volume) {
    state_->store.set(section::general, "master_volume", volume_node(volume));
    state_->apply_volumes();
}

float PlayerSettings::volume(std::string_view bus) const {
    const float initial = get_bus(options(), bus).volume;
    return static_cast<float>(number_within(state_->store.find(section::volumes, bus), initial, 0, 1));
}

void PlayerSettings::set_volume(std::string_view bus, float volume) {
    state_->store.set(section::volumes, get_bus(options(), bus).name, volume_node(volume));
    state_->apply_volumes();
}

std::vector<glm::ivec2> PlayerSettings::window_sizes() const {
    return state_->window.sizes();
}

std::string_view PlayerSettings::language() const noexcept {
    return state_->language.tag();
}

void PlayerSettings::set_language(std::string_view tag) {
    state_->language.choose(get_listed(options().languages, &SettingsOptions::Language::tag, tag, "languages"));
    state_->store.set(section::general, "language", detail::json_text(tag));
}

bool PlayerSettings::changing_language() const noexcept {
    return state_->language.changing();
}

const Handle<TranslationCatalog>& PlayerSettings::translations() const noexcept {
    return detail::AppAccess::menu_assets(state_->app).language.translations;
}

std::string PlayerSettings::translate(std::string_view source, const std::vector<PlaceholderValue>& values) const {
    return kitloft::translate(translations(), source, values);
}

Handle<Font> PlayerSettings::font() const {
    const detail::MenuAssets& assets = detail::AppAccess::menu_assets(state_->app);
    if (assets.language.font.ready()) return assets.language.font;
    return assets.theme.ready() ? assets.theme->font : Handle<Font>{};
}

RebindResult PlayerSettings::rebind(std::string_view action, Control control, std::size_t slot) {
    return state_->bindings.rebind(get_action(options(), action), control, slot);
}

bool PlayerSettings::unbind(std::string_view action, Control control) {
    return state_->bindings.unbind(get_action(options(), action), control);
}

void PlayerSettings::reset_bindings() {
    state_->bindings.reset();
}

std::string PlayerSettings::control_label(Control control) const {
    const std::string_view source = detail::control_source_text(control);
    return source.empty() ? state_->app.window().key_label(static_cast<Key>(control.code)) : translate(source);
}

bool PlayerSettings::flag(std::string_view key) const {
    const bool initial = std::get<bool>(get_own<bool>(options(), key).initial);
    const Node* const saved = state_->store.find(section::game, key);
    return saved != nullptr && saved->kind == Node::Kind::boolean ? saved->integer != 0 : initial;
}

double PlayerSettings::number(std::string_view key) const {
    const OwnValue& own = get_own<double>(options(), key);
    return number_within(state_->store.find(section::game, key), std::get<double>(own.initial), own.min, own.max);
}

std::string PlayerSettings::text(std::string_view key) const {
    const OwnValue& own = get_own<std::string>(options(), key);
    const Node* const saved = state_->store.find(section::game, key);
    const bool usable = saved != nullptr && saved->kind == Node::Kind::text && is_allowed_text(own, saved->text);
    return usable ? detail::valid_utf8_prefix(saved->text, most_setting_text_bytes)
                  : std::get<std::string>(own.initial);
}

void PlayerSettings::set_flag(std::string_view key, bool value) {
    state_->store.set(section::game, get_own<bool>(options(), key).key, detail::json_boolean(value));
}

void PlayerSettings::set_number(std::string_view key, double value) {
    const OwnValue& own = get_own<double>(options(), key);
    if (std::isnan(value)) return;
    state_->store.set(section::game, key, detail::json_number(std::clamp(value, own.min, own.max)));
}

void PlayerSettings::set_text(std::string_view key, std::string_view value) {
    if (!is_allowed_text(get_own<std::string>(options(), key), value)) return;
    state_->store.set(section::game, key, detail::json_text(detail::valid_utf8_prefix(value, most_setting_text_bytes)));
}

void PlayerSettings::reset() {
    detail::SettingsStore& store = state_->store;
    store.erase(section::general, "master_volume");
    for (const SettingsOptions::Bus& bus : options().buses) store.erase(section::volumes, bus.name);
    for (const OwnValue& value : options().values) {
        if (!value.label.empty()) store.erase(section::game, value.key);
    }
    state_->apply_volumes();
    state_->window.reset();
    reset_bindings();
}

std::string PlayerSettings::damaged_file() const {
    return text_in(state_->store.find(section::general, "damaged_file"));
}

void PlayerSettings::dismiss_damaged_file() {
    state_->store.erase(section::general, "damaged_file");
}

bool PlayerSettings::save_failed() const noexcept {
    return state_->store.save_failed;
}

}  // namespace kitloft
