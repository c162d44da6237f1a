#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <kitloft/assets/load_context.hpp>

namespace kitloft::detail {

/// GLSL with its includes filled in and its comments taken out, which knows where each line came from.
/// It keeps a table rather than write `#line`, which is lost inside an `#if` that is false.
struct ShaderText {
    struct Origin {
        std::size_t file = 0;  ///< Indexes `files`.
        int line = 0;
    };

    std::string version{};  ///< The `#version` line, if there was one. In `code` it is blank.
    std::string code{};
    std::vector<std::string> files{};
    std::vector<Origin> origins{};  ///< One for each line of `code`.
};

/// Reads what `file` includes through `in`, so that the asset reloads when any of it changes. Needs no context.
Result<ShaderText> read_shader_text(LoadContext& in, const AssetFile& file);

/// For code in memory, which cannot include. Errors call it `name`.
Result<ShaderText> shader_text(std::string_view code, const std::string& name);

/// Makes an error of a compiler's log for `text` with `skipped_lines` put in front of it, naming the files and lines
/// as they were written.
Error explain_shader_log(std::string_view log, const ShaderText& text, int skipped_lines);

/// Puts the file and line in front of the message, as `Assets` does for the errors of loaders.
Error with_place(Error error);

}  // namespace kitloft::detail
