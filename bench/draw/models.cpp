#include <algorithm>
#include <array>
#include <cstdio>
#include <limits>
#include <string>
#include <vector>

#include <epoxy/gl.h>
#include <glm/gtc/matrix_transform.hpp>

#include <kitloft/assets.hpp>
#include <kitloft/draw.hpp>
#include <kitloft/draw_gl.hpp>
#include <kitloft/media/model.hpp>

#include "rows.hpp"
#include "support/compare.hpp"
#include "support/gl_context.hpp"

namespace bench {
namespace {

using namespace kitloft;

constexpr glm::ivec2 model_screen{1280, 720};

/// Eight triangles, whose upper and lower halves have a material each.
Model two_tone_diamond() {
    ModelMesh mesh{.indices = {0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 2, 1, 3, 2, 1, 4, 3, 1, 5, 4, 1, 2, 5},
                   .parts = {{0, 12, 0}, {12, 12, 1}}};
    for (const glm::vec3 corner : {glm::vec3{0, 1, 0}, {0, -1, 0}, {1, 0, 0}, {0, 0, -1}, {-1, 0, 0}, {0, 0, 1}}) {
        mesh.vertices.push_back({.position = corner, .normal = corner});
    }
    return Model::from_mesh(mesh, {{.base_color = {60, 160, 80}}, {.base_color = {120, 80, 40}}});
}

/// The best of several frames in which each copy is added by itself, in milliseconds.
double best_model_frame(Renderer& renderer, const Handle<Model>& model) {
    std::vector<ModelCopy> copies(10'000);
    for (int at = 0; ModelCopy & copy : copies) {
        copy.placement[3] = glm::vec4{at % 100 * 2 - 99, 0, at / 100 * 2 - 99, 1};
        ++at;
    }
    const View3d view{.view = glm::lookAt(glm::vec3{0, 200, 200}, {0, 0, 0}, {0, 1, 0}),
                      .projection = glm::perspective(1.F, 16.F / 9, 1.F, 1000.F)};
    DrawList list;
    double best = std::numeric_limits<double>::infinity();
    for (int pass = 0; pass < 11; ++pass) {
        best = std::min(best, seconds([&] {
                            list.reset();
                            list.begin_3d(view);
                            for (const ModelCopy& copy : copies) list.models(model, {&copy, 1});
                            list.end_3d();
                            static_cast<void>(renderer.render(list, model_screen));
                            glFinish();
                        }));
    }
    return best * 1e3;
}

}  // namespace

void model_row() {
    const std::string title = "10,000 copies of one model with 2 materials (target: 1 draw call per material)";
    if (!selected(title)) return;
    SDL_setenv("LP_NO_RAST", "1", 1);
    const support::GlContext context{model_screen.x, model_screen.y};
    Assets assets{{.workers = 0}};
    const Handle<Model> model = assets.insert("diamond", two_tone_diamond());
    Renderer renderer = *make_gl_renderer();
    Renderer counting = make_null_renderer();
    const double submitted = best_model_frame(renderer, model);
    const double batched = best_model_frame(counting, model);

    const RenderStats stats = renderer.stats();
    std::array<char, 256> text{};
    std::snprintf(text.data(), text.size(),
                  "%zu copies in %zu draw calls, from %zu upload: %s\n"
                  "  %.2f ms to list, cull and batch them; %.2f ms with the driver's work, short of rasterising",
                  stats.models, stats.draw_calls, static_cast<std::size_t>(stats.model_uploads),
                  stats.models == 10'000 && stats.draw_calls == 2 ? "met" : "MISSED", batched, submitted);
    report(title, text.data());
}

}  // namespace bench
