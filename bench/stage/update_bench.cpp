#include <bit>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include <kitloft/stage.hpp>

#include "support/compare.hpp"

namespace {

/// The base class of a hand-written object list.
struct GameObject {
    virtual ~GameObject() = default;
    virtual void update(float seconds) = 0;
};

// The same four classes serve both sides, on either base.
template <class Base>
struct Mover final : Base {
    float value = 0;
    float y = 0;
    float speed_x = 3;
    float speed_y = 4;
    void update(float seconds) override {
        value += speed_x * seconds;
        y += speed_y * seconds;
    }
};

template <class Base>
struct Spinner final : Base {
    float value = 0;
    float speed = 2;
    void update(float seconds) override {
        value += speed * seconds;
        if (value > 6.28F) value -= 6.28F;
    }
};

template <class Base>
struct Timer final : Base {
    float value = 1;
    int rings = 0;
    void update(float seconds) override {
        value -= seconds;
        if (value > 0) return;
        value += 1;
        ++rings;
    }
};

template <class Base>
struct Spring final : Base {
    float value = 1;
    float speed = 0;
    void update(float seconds) override {
        speed -= value * seconds;
        value += speed * seconds;
    }
};

struct Work {
    int objects;
    bool shuffled;

    [[nodiscard]] int frames() const { return 2'000'000 / objects; }
};

/// Makes the objects through `make<T>()`, which returns a pointer, and times `update`.
template <class Base, class Make, class Update>
bench::Sample run(const Work& work, Make make, Update update) {
    std::mt19937 random{1};
    std::vector<const float*> values;
    for (int i = 0; i < work.objects; ++i) {
        switch ((work.shuffled ? random() : i) % 4) {
            case 0:
                values.push_back(&make.template operator()<Mover<Base>>()->value);
                break;
            case 1:
                values.push_back(&make.template operator()<Spinner<Base>>()->value);
                break;
            case 2:
                values.push_back(&make.template operator()<Timer<Base>>()->value);
                break;
            default:
                values.push_back(&make.template operator()<Spring<Base>>()->value);
                break;
        }
    }
    bench::Sample sample{bench::seconds([&] {
        for (int frame = 0; frame < work.frames(); ++frame) update(1.F / 60);
    })};
    for (const float* value : values) sample.checksum = sample.checksum * 31 + std::bit_cast<std::uint32_t>(*value);
    return sample;
}

bench::Sample with_stage(const Work& work) {
    kitloft::World world;
    kitloft::Stage stage{world};
    return run<kitloft::Behaviour>(
        work, [&]<class T>() { return stage.create<T>().get(); }, [&](float seconds) { stage.update(seconds); });
}

bench::Sample with_object_list(const Work& work) {
    std::vector<std::unique_ptr<GameObject>> objects;
    return run<GameObject>(
        work, [&]<class T>() { return static_cast<T*>(objects.emplace_back(std::make_unique<T>()).get()); },
        [&](float seconds) {
            for (const std::unique_ptr<GameObject>& object : objects) object->update(seconds);
        });
}

}  // namespace

int main(int argc, char** argv) {
    bench::select_rows(argc, argv);
    for (const int objects : {1'000, 100'000, 1'000'000}) {
        for (const bool shuffled : {true, false}) {
            const Work work{objects, shuffled};
            const std::string title = "Stage::update, " + std::to_string(objects) + " objects of four types, made " +
                                      (shuffled ? "in random order" : "in rotation");
            bench::compare({.title = title, .scale = 1e9 / objects / work.frames(), .passes = 5},
                           {{"kitloft", [&] { return with_stage(work); }},
                            {"vector<unique_ptr<Base>>", [&] { return with_object_list(work); }, 1.5}});
        }
    }
}
