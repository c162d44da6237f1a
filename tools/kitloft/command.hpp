#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <kitloft/core/result.hpp>

namespace kitloft::tool {

struct Parameter {
    /// "FILE" for a positional argument; "-o,--output" for an option, which is a flag if its value is a `bool`, and
    /// may be repeated if that is a list.
    std::string names;
    std::variant<std::string*, int*, bool*, std::vector<std::string>*, std::optional<int>*, std::optional<double>*>
        value;
    std::string help;
    bool required = false;
    std::string value_name{};  ///< What the help calls an option's value, such as "DIR".
};

/// Describes a subcommand to `main`, so that only that file pays for compiling CLI11.
struct Command {
    std::string name;
    std::string summary;
    std::vector<Parameter> parameters;
    /// Owns what the parameters point to. An error is printed, and exits with 2 for `bad_usage` and otherwise with 1.
    std::function<Result<void>()> run;
};

Command check_command();
Command export_command();
Command inspect_command();
Command new_command();
Command pack_command();
Command view_command();
Command render_command();

}  // namespace kitloft::tool
