#include <algorithm>
#include <utility>

#include <kitloft/gl/shader.hpp>

#include "gl/context.hpp"
#include "gl/program.hpp"

namespace kitloft {
namespace detail {

struct ShaderAccess {
    static gl::Shader adopt(GLuint program) noexcept { return gl::Shader{program}; }
};

namespace {

template <class GetNumber, class GetLog>
std::string info_log(GLuint object, GetNumber get_number, GetLog get_log) {
    GLint size = 0;
    get_number(object, GL_INFO_LOG_LENGTH, &size);
    std::string log(size, '\0');
    get_log(object, size, &size, log.data());
    log.resize(size);
    return log;
}

Result<void> attach(GLuint program, GLenum kind, const ShaderStage& stage) {
    std::string front = stage.text.version;
    if (front.empty()) front = epoxy_is_desktop_gl() ? "#version 330 core" : "#version 300 es\nprecision highp float;";
    front += kind == GL_VERTEX_SHADER ? "\n#define VERTEX 1\n" : "\n#define FRAGMENT 1\n";
    front += stage.prelude;
    const std::string code = front + stage.text.code;

    const GLuint shader = glCreateShader(kind);
    const char* characters = code.data();
    const auto size = static_cast<GLint>(code.size());
    glShaderSource(shader, 1, &characters, &size);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    const std::string log = compiled == GL_FALSE ? info_log(shader, glGetShaderiv, glGetShaderInfoLog) : "";
    // From here the program owns it, and WebGL forgets its name.
    glAttachShader(program, shader);
    glDeleteShader(shader);
    if (compiled != GL_FALSE) return {};
    return explain_shader_log(log, stage.text, static_cast<int>(std::ranges::count(front, '\n')));
}

}  // namespace

Result<gl::Shader> link_shader(const ShaderStage& vertex, const ShaderStage& fragment) {
    if (const Result<void> context = check_gl_context(); !context) return context.error();
    gl::Shader shader = ShaderAccess::adopt(glCreateProgram());
    if (const Result<void> done = attach(shader.id(), GL_VERTEX_SHADER, vertex); !done) return done.error();
    if (const Result<void> done = attach(shader.id(), GL_FRAGMENT_SHADER, fragment); !done) return done.error();
    glLinkProgram(shader.id());
    GLint linked = GL_FALSE;
    glGetProgramiv(shader.id(), GL_LINK_STATUS, &linked);
    if (linked != GL_FALSE) return shader;
    // A linker's log does not say which stage a line is in, so none is looked up.
    Error error = explain_shader_log(info_log(shader.id(), glGetProgramiv, glGetProgramInfoLog),
                                     {.files = fragment.text.files}, 0);
    error.message = "does not link with " + vertex.text.files.front() + ": " + error.message;
    return error;
}

}  // namespace detail

namespace gl {

Result<Shader> Shader::create(std::string_view vertex_code, std::string_view fragment_code) {
    const auto vertex = detail::shader_text(vertex_code, "vertex code");
    const auto fragment = detail::shader_text(fragment_code, "fragment code");
    if (!vertex || !fragment) return detail::with_place(vertex ? fragment.error() : vertex.error());
    Result<Shader> shader = detail::link_shader({*vertex}, {*fragment});
    if (!shader) return detail::with_place(shader.error());
    return shader;
}

Shader::Shader(Shader&& other) noexcept : id_(std::exchange(other.id_, 0)) {}

Shader& Shader::operator=(Shader&& other) noexcept {
    std::swap(id_, other.id_);
    return *this;
}

Shader::~Shader() {
    if (id_ != 0) glDeleteProgram(id_);
}

int Shader::location(const char* uniform) const noexcept {
    return glGetUniformLocation(id_, uniform);
}

}  // namespace gl
}  // namespace kitloft
