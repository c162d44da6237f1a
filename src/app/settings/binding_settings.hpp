#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <kitloft/app/input.hpp>
#include <kitloft/app/settings.hpp>

#include "app/settings/settings_store.hpp"

namespace kitloft::detail {

[[nodiscard]] constexpr bool is_on_pad(Control control) noexcept {
    return control.device == Control::Device::pad;
}

/// Those of `controls` that are on a pad, or those that are not.
[[nodiscard]] std::vector<Control> controls_of_device(std::vector<Control> controls, bool pad);

/// Binds the listed actions, and changes them by rules that leave each a control on every device that it began with.
class BindingSettings {
public:
    using Listed = SettingsOptions::Action;

    /// `actions` must outlive it. A saved binding that breaks the rules is logged and passed over.
    BindingSettings(std::span<const Listed> actions, const AppOptions& options, Input& input, SettingsStore& store);

    RebindResult rebind(const Listed& action, Control control, std::size_t slot);
    bool unbind(const Listed& action, Control control);
    void reset();

private:
    [[nodiscard]] bool is_reserved(Control control) const;
    /// The other actions that have to give the control up.
    [[nodiscard]] std::vector<const Listed*> rivals_of(const Listed& action, Control control) const;
    void assign(const Listed& action, std::vector<Control> controls);

    std::span<const Listed> actions_;
    std::optional<Key> fullscreen_key_;
    Input& input_;
    SettingsStore& store_;
};

}  // namespace kitloft::detail
