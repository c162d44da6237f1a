// Draws two cubes and a house in a GLFW window, from two files read once each. Save a model and it changes; press
// Space to release the house. With a number as its argument it ends after that many frames, releasing half way.

#include <epoxy/gl.h>
#include <stdio.h>
#include <stdlib.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <kitloft/kitloft.h>

static const char* const vertex_code =
    "#version 330 core\n"
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec3 normal;\n"
    "uniform float x, angle, aspect;\n"
    "out float light;\n"
    "vec2 turn(vec2 v, float a) { return vec2(v.x * cos(a) - v.y * sin(a), v.x * sin(a) + v.y * cos(a)); }\n"
    "void main() {\n"
    "    vec3 p = position, n = normal;\n"
    "    p.xz = turn(p.xz, angle) + vec2(x, 0);\n"
    "    n.xz = turn(n.xz, angle);\n"
    "    p.yz = turn(p.yz - vec2(0.7, 0), 0.35) - vec2(0, 6);\n"
    "    light = 0.45 + 0.55 * max(dot(n, normalize(vec3(1, 3, 2))), 0.0);\n"
    "    gl_Position = vec4(p.x * 2.2 / aspect, p.y * 2.2, -p.z - 0.2, -p.z);\n"
    "}\n";

static const char* const fragment_code =
    "#version 330 core\n"
    "uniform vec4 color;\n"
    "in float light;\n"
    "out vec4 pixel;\n"
    "void main() { pixel = vec4(color.rgb * light, 1); }\n";

static void attach(GLuint program, GLenum stage, const char* code) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &code, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static void draw(KitloftAssets* assets, KitloftHandle model, GLuint program, float x) {
    const KitloftMesh* mesh = kitloft_get(assets, model);
    if (mesh == NULL) return;  // It is loading, has failed or has been released.
    glUniform1f(glGetUniformLocation(program, "x"), x);
    glBindVertexArray(mesh->vertex_array);
    for (size_t i = 0; i < mesh->part_count; ++i) {
        const KitloftMeshPart* part = mesh->parts[i];
        glUniform4fv(glGetUniformLocation(program, "color"), 1, part->color);
        glDrawElements(GL_TRIANGLES, part->index_count, GL_UNSIGNED_INT, part->index_offset);
    }
}

static void begin_frame(GLFWwindow* window, GLuint program) {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUniform1f(glGetUniformLocation(program, "aspect"), (float)width / (float)(height > 0 ? height : 1));
    glUniform1f(glGetUniformLocation(program, "angle"), (float)glfwGetTime() * 0.5F);
}

static void show_models(KitloftAssets* assets, GLFWwindow* window, GLuint program, long frames) {
    const KitloftHandle left = kitloft_load(assets, KITLOFT_MESH, "cube.obj");
    const KitloftHandle right = kitloft_load(assets, KITLOFT_MESH, "cube.obj");  // The same mesh.
    const KitloftHandle house = kitloft_load(assets, KITLOFT_MESH, "house.obj");
    kitloft_wait(assets);  // Leave this out to start drawing at once.
    printf("3 models share %zu meshes\n", kitloft_count(assets, KITLOFT_MESH));

    for (long frame = 1; !glfwWindowShouldClose(window) && (frames == 0 || frame <= frames); ++frame) {
        glfwPollEvents();
        kitloft_update(assets);
        const bool asked = glfwGetKey(window, GLFW_KEY_SPACE) == GLFW_PRESS || frame == frames / 2;
        if (asked && kitloft_release(assets, house) == KITLOFT_OK) {
            kitloft_free_unused(assets);
            printf("Released the house: %zu left\n", kitloft_count(assets, KITLOFT_MESH));
        }
        begin_frame(window, program);
        draw(assets, left, program, -2.2F);
        draw(assets, house, program, 0);
        draw(assets, right, program, 2.2F);
        glfwSwapBuffers(window);
    }

    kitloft_free_all(assets);
    printf("Freed the rest: %zu left\n", kitloft_count(assets, KITLOFT_MESH));
}

static int run(GLFWwindow* window, long frames) {
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE);
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, vertex_code);
    attach(program, GL_FRAGMENT_SHADER, fragment_code);
    glLinkProgram(program);
    glUseProgram(program);
    glEnable(GL_DEPTH_TEST);
    glClearColor(0.16F, 0.2F, 0.26F, 1);

    KitloftOptions options = KITLOFT_DEFAULT_OPTIONS;
    options.hot_reload = true;
    KitloftAssets* assets = kitloft_create(&options);
    if (kitloft_mount(assets, ASSETS_FOLDER) != KITLOFT_OK || kitloft_add_mesh_loader(assets) != KITLOFT_OK) {
        fprintf(stderr, "%s\n", kitloft_last_error(assets));
        kitloft_destroy(assets);
        return EXIT_FAILURE;
    }
    show_models(assets, window, program, frames);
    kitloft_destroy(assets);
    return EXIT_SUCCESS;
}

static void print_glfw_error(int code, const char* message) {
    fprintf(stderr, "GLFW error %d: %s\n", code, message);
}

int main(int argc, char** argv) {
    glfwSetErrorCallback(print_glfw_error);
    if (!glfwInit()) return EXIT_FAILURE;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    GLFWwindow* window = glfwCreateWindow(800, 450, "Kitloft in C", NULL, NULL);
    const int status = window != NULL ? run(window, argc > 1 ? strtol(argv[1], NULL, 10) : 0) : EXIT_FAILURE;
    glfwTerminate();
    return status;
}
