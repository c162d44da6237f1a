#include "shaders.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <iostream>
#include <memory>
#include <optional>
#include <utility>

#include <kitloft/app/app.hpp>
#include <kitloft/assets/detail/shader_stages.hpp>
#include <kitloft/draw_gl/custom_drawing.hpp>

#include "assets/paths.hpp"
#include "core/escape.hpp"
#include "gl/program.hpp"
#include "gl/shader_text.hpp"

namespace kitloft::tool {
namespace {

using detail::ShaderText;

/// Whether the code has this word and, after any blanks, `next`.
bool has_word(std::string_view code, std::string_view word, std::string_view next = {}) {
    const auto in_word = [](char c) { return detail::is_ascii_alphanumeric(c) || c == '_'; };
    for (std::size_t at = code.find(word); at != std::string_view::npos; at = code.find(word, at + 1)) {
        std::string_view rest = code.substr(at + word.size());
        if ((at > 0 && in_word(code[at - 1])) || (!rest.empty() && in_word(rest.front()))) continue;
        rest.remove_prefix(std::min(rest.find_first_not_of(" \t\r\n"), rest.size()));
        if (rest.starts_with(next)) return true;
    }
    return false;
}

/// What there is to compile: an effect, one stage, both, or for a snippet nothing.
struct ShaderFiles {
    Handle<gl::EffectCode> effect{};
    std::optional<ShaderText> vertex{};
    std::optional<ShaderText> fragment{};
    bool only_warn = false;
};

Result<ShaderFiles> read_shader_files(LoadContext& in) {
    const bool compile_snippet = in.settings<ShaderCheckSettings>().compile_snippet;
    Result<ShaderText> own = detail::read_shader_text(in, in);
    if (!own) return own.error();
    const bool has_main = has_word(own->code, "main", "(");
    if (!has_main && has_word(own->code, "effect", "("))
        return ShaderFiles{.effect = in.load<gl::EffectCode>(in.name())};
    if (!has_main && !compile_snippet) return ShaderFiles{};

    const detail::OtherStage stage = detail::other_stage_of(in, {});
    if (stage.path.empty()) {
        // A snippet may rely on whatever comes before it.
        if (!has_main) return ShaderFiles{.fragment = *own, .only_warn = true};
        if (has_word(own->code, "VERTEX") || has_word(own->code, "FRAGMENT")) {
            return ShaderFiles{.vertex = *own, .fragment = *own};
        }
        return has_word(own->code, "gl_Position") ? ShaderFiles{.vertex = *own} : ShaderFiles{.fragment = *own};
    }
    // A pair is linked once, for its fragment stage.
    if (!stage.is_vertex) return ShaderFiles{.vertex = *own};
    if (!in.exists(stage.path)) return ShaderFiles{.fragment = *own};
    const Result<AssetFile> file = in.read(stage.path);
    Result<ShaderText> vertex = file ? detail::read_shader_text(in, *file) : file.error();
    if (!vertex) return vertex.error();
    return ShaderFiles{.vertex = std::move(*vertex), .fragment = *own};
}

/// A stage that is missing is stood in for, and then only errors of compiling count.
Result<void> compile_stages(const ShaderFiles& files) {
    const ShaderText stand_in{.code = "void main() {}\n", .files = {"the other stage"}};
    const Result<gl::Shader> shader =
        detail::link_shader({files.vertex ? *files.vertex : stand_in}, {files.fragment ? *files.fragment : stand_in});
    if (shader) return {};
    if (!(files.vertex && files.fragment) && shader.error().message.starts_with("does not link")) return {};
    return shader.error();
}

/// The `#version` line of a stage, if the driver does not have that version.
std::string unsupported_version(const ShaderFiles& files) {
    for (const std::optional<ShaderText>* stage : {&files.vertex, &files.fragment}) {
        if (!*stage || (*stage)->version.empty()) continue;
        const ShaderText empty{.version = (*stage)->version, .code = "void main() {}\n", .files = (*stage)->files};
        if (!compile_stages({.fragment = empty})) return (*stage)->version;
    }
    return {};
}

/// Without a `#version`, SFML compiles GLSL 1.10, where Kitloft compiles 3.30.
ShaderFiles as_first_glsl(ShaderFiles files) {
    for (std::optional<ShaderText>* stage : {&files.vertex, &files.fragment}) {
        if (*stage && (*stage)->version.empty()) (*stage)->version = "#version 110";
    }
    return files;
}

/// Splits the place off a renderer's "water.glsl:3: error...".
Error with_place_apart(const std::string& message, const std::string& path) {
    for (std::size_t colon = message.find(':'); colon != std::string::npos; colon = message.find(':', colon + 1)) {
        int line = 0;
        const char* const end = message.data() + message.size();
        const auto [after, status] = std::from_chars(message.data() + colon + 1, end, line);
        if (status != std::errc{} || !std::string_view{after, end}.starts_with(": ")) continue;
        if (message.find(": ") < colon) break;
        return {.message = message, .line = line, .file = message.substr(0, colon)};
    }
    return {.message = message, .file = path};
}

class ShaderCompiler {
public:
    Result<CheckedShader> check(LoadContext& in, const ShaderFiles& files) {
        if (files.effect.empty() && !files.vertex && !files.fragment) return CheckedShader{.is_snippet = true};
        if (!start_opengl()) return CheckedShader{};
        const Result<void> compiled = files.effect.empty() ? compile_stages(files) : compile_effect(files.effect);
        if (compiled) return CheckedShader{};
        if (!files.effect.empty()) return compiled.error();

        if (const std::string version = unsupported_version(files); !version.empty()) {
            in.warn("it is not compiled, since this graphics driver does not take " + version + ".");
        } else if (compile_stages(as_first_glsl(files))) {
            in.warn("it compiles only as GLSL 1.10, which SFML assumes and Kitloft does not. Give it a #version.");
        } else if (files.only_warn || !unsupported_version(as_first_glsl(files)).empty()) {
            // Apple's driver cannot tell whether it would compile for SFML.
            in.warn(compiled.error());
        } else {
            return compiled.error();
        }
        return CheckedShader{};
    }

private:
    bool start_opengl() {
        if (std::exchange(tried_, true)) return app_ != nullptr;
        const auto keep_error = [this](LogLevel, std::string_view message) { logged_ = message; };
        Result<std::unique_ptr<App>> app = App::create({.display = Display::hidden,
                                                        .assets = {.workers = 0},
                                                        .audio = {.output = AudioOutput::silent},
                                                        .log = {.level = LogLevel::error, .sink = keep_error}});
        if (app) {
            app_ = std::move(*app);
        } else {
            const std::string& reason = app.error().message;
            std::cerr << "Shaders are not compiled. " << detail::escape_controls(reason.substr(0, reason.find('\n')))
                      << '\n';
        }
        return app_ != nullptr;
    }

    /// Only a renderer has the code around an effect, so one pixel is drawn with it.
    Result<void> compile_effect(const Handle<gl::EffectCode>& code) {
        DrawList list;
        list.set_effect(gl::make_effect(code));
        list.fill_rect({0, 0, 1, 1}, {Color{}});
        logged_.clear();
        if (const Result<Image> picture = app_->renderer().capture(list, {1, 1}); !picture) return picture.error();
        if (logged_.empty()) return {};
        return with_place_apart(logged_, std::string{code.path()});
    }

    bool tried_ = false;
    std::string logged_;
    std::unique_ptr<App> app_;
};

}  // namespace

bool is_shader(std::string_view path) {
    constexpr std::array<std::string_view, 5> endings{".glsl", ".frag", ".vert", ".fs", ".vs"};
    const std::string key = detail::fold_case(path);
    return std::ranges::any_of(endings, [&](std::string_view ending) { return key.ends_with(ending); });
}

void add_shader_checking(Assets& assets) {
    gl::add_effect_loader(assets);
    assets.add_loader<CheckedShader>(
        read_shader_files, [compiler = std::make_shared<ShaderCompiler>()](LoadContext& in, ShaderFiles& files) {
            return compiler->check(in, files);
        });
}

}  // namespace kitloft::tool
