#include <exception>
#include <iostream>

#include <CLI/CLI.hpp>

#include <kitloft/core/version.h>

#include "command.hpp"
#include "core/arguments.hpp"
#include "core/escape.hpp"

namespace kitloft::tool {
namespace {

constexpr int bad_data = 1;
constexpr int bad_usage = 2;

std::vector<Command> all_commands() {
    std::vector<Command> commands;
    commands.push_back(inspect_command());
    commands.push_back(check_command());
#if KITLOFT_HAS_APP
    commands.push_back(view_command());
    commands.push_back(render_command());
#endif
#if KITLOFT_HAS_PACK
    commands.push_back(pack_command());
    commands.push_back(export_command());
#endif
    commands.push_back(new_command());
    return commands;
}

void add_command(CLI::App& app, const Command& command) {
    CLI::App& parser = *app.add_subcommand(command.name, command.summary);
    for (const Parameter& parameter : command.parameters) {
        const auto add = [&]<class Value>(Value* value) {
            if constexpr (std::is_same_v<Value, bool>) {
                return parser.add_flag(parameter.names, *value, parameter.help);
            } else {
                return parser.add_option(parameter.names, *value, parameter.help)
                    ->type_name(parameter.value_name)
                    ->allow_extra_args(false);
            }
        };
        std::visit(add, parameter.value)->required(parameter.required);
    }
}

int run(int argc, char** argv) {
    CLI::App app{"Creates and exports a game, and inspects, checks and packs its asset files.", "kitloft"};
    app.set_version_flag("--version", "kitloft " KITLOFT_VERSION_STRING);
    app.failure_message([](const CLI::App*, const CLI::Error& problem) {
        return detail::escape_controls(problem.what()) + "\nRun with --help for more information.\n";
    });
    // With a minimum of one, a misspelt command would be reported as a missing one.
    app.require_subcommand(0, 1);
    const std::vector<Command> commands = all_commands();
    for (const Command& command : commands) add_command(app, command);
    const std::vector<std::string> given = detail::utf8_arguments(argc, argv);
    try {
        // CLI11 takes them last first, without the program's name.
        app.parse(std::vector<std::string>{given.rbegin(), given.rend() - (given.empty() ? 0 : 1)});
    } catch (const CLI::ParseError& problem) {
        return app.exit(problem) == 0 ? 0 : bad_usage;
    }

    for (const Command& command : commands) {
        if (!app.got_subcommand(command.name)) continue;
        Result<void> done = command.run();
        if (done && !std::cout.flush()) done = Error{"cannot write to standard output.", ErrorCode::io};
        if (done) return 0;
        std::cerr << detail::printable_line(done.error().message) << '\n';
        return done.error().code == ErrorCode::bad_usage ? bad_usage : bad_data;
    }
    std::cerr << app.help();
    return bad_usage;
}

}  // namespace
}  // namespace kitloft::tool

int main(int argc, char** argv) {
    try {
        return kitloft::tool::run(argc, argv);
    } catch (const std::exception& problem) {
        std::cerr << "kitloft: " << kitloft::detail::printable_line(problem.what()) << '\n';
        return kitloft::tool::bad_data;
    }
}
