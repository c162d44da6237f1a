#include "app/command_line.hpp"

#include <algorithm>
#include <charconv>

namespace kitloft {
namespace {

bool is_option(std::string_view word) {
    return word.size() > 1 && word.front() == '-';
}

/// The order in which `all_arguments` adds them.
enum class BuiltIn { frames, screenshot, record, replay, seed, workers, no_window };

/// The game's own come first, so that one keeps its name if a later release takes it.
std::vector<Argument> all_arguments(const AppOptions& options) {
    std::vector<Argument> all = options.arguments;
    all.push_back({"--frames", "end after N frames, each of one step, the same on every run", "N"});
    all.push_back({"--screenshot", "save the last frame as a PNG file", "FILE"});
    all.push_back({"--record", "write the run to a file as it happens", "FILE"});
    all.push_back({"--replay", "run a recording again, and name the first step that differs", "FILE"});
    all.push_back({"--seed", "seed the game's randomness", "N"});
    all.push_back({"--workers", "load assets on N threads, and run systems on as many if the game uses any", "N"});
    all.push_back({"--no-window", "show nothing; a replay then runs as fast as it can"});
    return all;
}

Error usage_error(std::string message) {
    return {std::move(message), ErrorCode::bad_usage};
}

/// Takes one option from the front of `words`, with its value.
Result<void> read_option(std::vector<Argument>& all, std::span<const char* const>& words) {
    const std::string_view word = words.front();
    words = words.subspan(1);
    const std::size_t equals = word.find('=');
    const std::string name{word.substr(0, equals)};
    const auto option = std::ranges::find(all, name, &Argument::name);
    if (option == all.end()) return usage_error("There is no option " + name + ".");
    option->given = true;
    if (option->value_name.empty()) {
        if (equals != std::string_view::npos) return usage_error(name + " takes no value.");
        option->value = "";
        return {};
    }
    option->value = equals != std::string_view::npos ? word.substr(equals + 1) : "";
    if (equals == std::string_view::npos && !words.empty() && !std::string_view{words.front()}.starts_with("--")) {
        option->value = words.front();
        words = words.subspan(1);
    }
    if (option->value->empty()) return usage_error(name + " needs a value: " + name + " " + option->value_name);
    return {};
}

bool is_unknown_option(const std::vector<Argument>& all, std::string_view word) {
    return word.starts_with('+') ||
           (is_option(word) && std::ranges::find(all, word.substr(0, word.find('=')), &Argument::name) == all.end());
}

/// Moves an unknown option from the front of `words`, with the word after it if that could be its value.
void keep_option(std::vector<std::string>& kept, std::span<const char* const>& words) {
    const bool has_value = std::string_view{words[0]}.find('=') == std::string_view::npos && words.size() > 1 &&
                           !is_option(words[1]) && words[1][0] != '+';
    const auto taken = words.first(has_value ? 2 : 1);
    kept.insert(kept.end(), taken.begin(), taken.end());
    words = words.subspan(taken.size());
}

/// Unknown words go to `kept`, or are an error if that is null.
Result<void> read_words(std::vector<Argument>& all, std::span<const char* const> words,
                        std::vector<std::string>* kept) {
    auto next_bare = all.begin();
    for (bool options_ended = false; !words.empty();) {
        const std::string word = words.front();
        if (!options_ended && word == "--") {
            options_ended = true;
        } else if (!options_ended && kept != nullptr && is_unknown_option(all, word)) {
            keep_option(*kept, words);
            continue;
        } else if (!options_ended && is_option(word)) {
            if (Result<void> read = read_option(all, words); !read) return read;
            continue;
        } else {
            next_bare = std::find_if(next_bare, all.end(), [](const Argument& one) { return !is_option(one.name); });
            if (next_bare != all.end()) {
                next_bare->given = true;
                (next_bare++)->value = word;
            } else if (kept != nullptr) {
                kept->push_back(word);
            } else {
                return usage_error("\"" + word + "\" was not expected.");
            }
        }
        words = words.subspan(1);
    }
    return {};
}

/// Leaves `number` alone if the option was not given.
template <class Number>
Result<void> read_number(const Argument& option, std::uint64_t least, std::uint64_t most, Number& number) {
    if (!option.value) return {};
    const std::string& text = *option.value;
    std::uint64_t read = 0;
    const auto [stopped, error] = std::from_chars(text.data(), text.data() + text.size(), read);
    if (error != std::errc{} || stopped != text.data() + text.size() || read < least || read > most) {
        return usage_error(option.name + " needs a whole number from " + std::to_string(least) +
                           (most == UINT64_MAX ? " up" : " to " + std::to_string(most)) + ", not \"" + text + "\".");
    }
    number = read;
    return {};
}

}  // namespace

std::string detail::help_text(std::string_view program, const AppOptions& options) {
    std::string usage = "usage: " + std::string{program.substr(program.find_last_of("/\\") + 1)};
    std::string table;
    for (const Argument& argument : all_arguments(options)) {
        std::string form = argument.name + (argument.value_name.empty() ? "" : " " + argument.value_name);
        usage.append(" [").append(form).append("]");
        form.resize(std::max<std::size_t>(form.size() + 2, 22), ' ');
        table.append("  ").append(form).append(argument.help).append("\n");
    }
    return usage + "\n\n" + table;
}

Result<void> read_arguments(AppOptions& options, std::span<const char* const> words) {
    std::vector<Argument> all = all_arguments(options);
    std::vector<std::string>* const kept = options.keep_unknown_arguments ? &options.unknown_arguments : nullptr;
    if (Result<void> read = read_words(all, words, kept); !read) return read;

    const std::size_t own = options.arguments.size();
    const auto built_in = [&](BuiltIn which) -> const Argument& { return all[own + static_cast<std::size_t>(which)]; };
    constexpr std::uint64_t most_workers = 256;
    std::optional<std::uint64_t> workers;
    Result<void> read = read_number(built_in(BuiltIn::frames), 1, UINT64_MAX, options.frames);
    if (read) read = read_number(built_in(BuiltIn::seed), 0, UINT64_MAX, options.seed);
    if (read) read = read_number(built_in(BuiltIn::workers), 0, most_workers, workers);
    if (!read) return read;
    if (workers) options.assets.workers = static_cast<unsigned>(*workers);
    if (workers && options.system_workers > 0) options.system_workers = options.assets.workers;
    options.screenshot = built_in(BuiltIn::screenshot).value.value_or(options.screenshot);
    options.record = built_in(BuiltIn::record).value.value_or(options.record);
    options.replay = built_in(BuiltIn::replay).value.value_or(options.replay);
    if (built_in(BuiltIn::no_window).given && options.display == Display::window) options.display = Display::hidden;
    all.resize(own);
    options.arguments = std::move(all);
    return {};
}

}  // namespace kitloft
