// One seeded script of random calls, made from inside every kind of callback too, is played on a Stage and on a plain
// model of one. Both must tell the same story.

#include <algorithm>
#include <deque>
#include <random>
#include <set>

#include "stage/actors.hpp"

namespace stage_test {
namespace {

struct Thrown {};
constexpr int no_entity = -1;

/// Chooses the calls and writes the story. Entities and behaviours are numbered in the order in which they are made.
class Play {
public:
    explicit Play(unsigned seed) : random_(seed) {}
    Play(const Play&) = delete;
    Play& operator=(const Play&) = delete;
    virtual ~Play() = default;

    void run(int calls) {
        for (int i = 0; i < calls; ++i) {
            try {
                call();
            } catch (const Thrown&) {
                note("threw", 0);
            }
            note("size", size());
        }
        over_ = true;
    }

    void callback(const char* what, int behaviour) {
        if (over_) return;
        note(what, behaviour);
        if (depth_ < 3 && below(5) == 0) call();
        if (below(60) == 0) throw Thrown{};
    }

    bool agrees_to_start(int behaviour) {
        callback("start", behaviour);
        return below(10) != 0;
    }

    std::vector<std::string> story;

protected:
    virtual void spawn() = 0;
    virtual bool make(int entity, int type, int behaviour) = 0;
    virtual bool detach(int entity, int type) = 0;
    virtual void set_layer(int entity, int layer) = 0;
    virtual bool destroy(int entity) = 0;
    virtual bool despawn(int entity) = 0;
    virtual void refresh() = 0;
    virtual void update() = 0;
    virtual void draw() = 0;
    virtual void send(int entity) = 0;
    virtual void apply_all() = 0;
    [[nodiscard]] virtual int entities() const = 0;
    [[nodiscard]] virtual int size() const = 0;

private:
    int below(int end) { return static_cast<int>(random_() % static_cast<unsigned>(end)); }
    void note(const char* what, int number) { story.push_back(what + (" " + std::to_string(number))); }

    void call() {
        ++depth_;
        const std::shared_ptr<void> leave{nullptr, [this](void*) { --depth_; }};
        if (entities() == 0) spawn();
        const int entity = entities() - 1 - below(std::min(entities(), 8));
        const int type = below(2);
        switch (below(14)) {
            case 0:
                return spawn();
            case 1:
            case 2:
                return note("created", make(no_entity, type, behaviours_++));
            case 3:
            case 4:
                return note("attached", make(entity, type, behaviours_++));
            case 5:
                return note("detached", detach(entity, type));
            case 6:
                return set_layer(entity, below(3) - 1);
            case 7:
                return note("destroyed", destroy(below(entities())));
            case 8:
                return note("despawned", despawn(entity));
            case 9:
                return refresh();
            case 10:
                return send(type == 0 ? entity : no_entity);
            case 11:
                return depth_ == 1 ? draw() : refresh();
            case 12:
                return update();
            default:
                return apply_all();
        }
    }

    std::mt19937 random_;
    int behaviours_ = 0;
    int depth_ = 0;
    bool over_ = false;
};

class ModelPlay : public Play {
public:
    using Play::Play;

private:
    struct Thing {
        bool alive = true;
        bool leaving = false;
        bool marked = false;
    };
    struct Part {
        int number;
        int entity;
        int type;
        int layer = 0;
        bool attached = true;
    };

    void spawn() override { things_.emplace_back(); }

    bool make(int entity, int type, int behaviour) override {
        const bool own = entity == no_entity;
        if (own) {
            entity = entities();
            spawn();
        }
        if (!things_[entity].alive || things_[entity].leaving || things_[entity].marked) return false;
        if (std::ranges::count(type_order_, type) == 0) type_order_.push_back(type);
        Part& part = parts_.emplace_back(Part{behaviour, entity, type});
        const auto take_back = [&] {
            part.attached = false;
            if (own) despawn(entity);
        };
        bool agreed = false;
        try {
            agreed = agrees_to_start(behaviour);
        } catch (const Thrown&) {
            take_back();
            throw;
        }
        if (!agreed) take_back();
        return part.attached;
    }

    Part* first(int entity, int type) {
        const auto found = std::ranges::find_if(
            parts_, [&](const Part& part) { return part.attached && part.entity == entity && part.type == type; });
        return found == parts_.end() ? nullptr : &*found;
    }

    void end(Part& part) {
        if (std::exchange(part.attached, false)) callback("stop", part.number);
    }

    bool detach(int entity, int type) override {
        Part* const part = first(entity, type);
        if (part) end(*part);
        return part != nullptr;
    }

    void set_layer(int entity, int layer) override {
        if (Part* const part = first(entity, 0)) part->layer = layer;
    }

    bool destroy(int entity) override {
        if (!things_[entity].alive || std::exchange(things_[entity].marked, true)) return false;
        marked_.push_back(entity);
        return true;
    }

    bool despawn(int entity) override {
        Thing& thing = things_[entity];
        if (!thing.alive || std::exchange(thing.leaving, true)) return false;
        const std::shared_ptr<void> leave{nullptr, [&](void*) { thing.leaving = false; }};
        for (std::size_t i = parts_.size(); i-- > 0;) {
            if (parts_[i].entity == entity) end(parts_[i]);
        }
        thing.alive = false;
        return true;
    }

    void refresh() override {
        if (std::exchange(sweeping_, true)) return;
        const std::shared_ptr<void> leave{nullptr, [this](void*) { sweeping_ = false; }};
        for (std::size_t swept = 0; swept < marked_.size();) despawn(marked_[swept++]);
    }

    std::vector<Part*> those(const std::function<bool(const Part&)>& wanted) {
        std::vector<Part*> found;
        for (Part& part : parts_) {
            if (wanted(part)) found.push_back(&part);
        }
        return found;
    }

    void visit(const char* what, const std::vector<Part*>& parts) {
        for (const Part* part : parts) {
            if (part->attached && !things_[part->entity].marked) callback(what, part->number);
        }
    }

    void update() override {
        std::vector<Part*> parts = those([](const Part&) { return true; });
        std::ranges::sort(parts, {},
                          [&](const Part* part) { return std::pair{part->type != type_order_.front(), part->number}; });
        visit("update", parts);
    }

    void draw() override {
        std::vector<Part*> parts = those([](const Part&) { return true; });
        std::ranges::sort(parts, {}, [](const Part* part) { return std::pair{part->layer, part->number}; });
        visit("draw", parts);
    }

    void send(int entity) override {
        visit("receive", those([&](const Part& part) { return entity == no_entity || part.entity == entity; }));
    }

    void apply_all() override {
        visit("apply", those([](const Part& part) { return part.type == 1; }));
    }

    [[nodiscard]] int entities() const override { return static_cast<int>(things_.size()); }
    [[nodiscard]] int size() const override {
        return static_cast<int>(std::ranges::count(parts_, true, &Part::attached) * 1000 +
                                std::ranges::count(things_, true, &Thing::alive));
    }

    std::deque<Thing> things_;
    std::deque<Part> parts_;
    std::vector<int> type_order_;
    std::vector<int> marked_;
    bool sweeping_ = false;
};

class StagePlay : public Play {
public:
    StagePlay(unsigned seed, std::set<int>& undeleted) : Play(seed), undeleted_(undeleted) {}

private:
    template <int Type>
    struct Puppet : Behaviour, Receives<Ping>, Draws<Paper> {
        Puppet(StagePlay& owner, int its_number) : play(owner), number(its_number) { play.undeleted_.insert(number); }
        ~Puppet() override { EXPECT_EQ(play.undeleted_.erase(number), 1U); }

        Result<void> start() override {
            if (std::ranges::count(play.entities_, entity()) == 0) play.entities_.push_back(entity());
            return play.agrees_to_start(number) ? Result<void>{} : Error{"no"};
        }
        void update(float /*seconds*/) override { act("update"); }
        void stop() override { act("stop"); }
        void receive(const Ping& /*ping*/) override { act("receive"); }
        void draw(Paper& /*paper*/) override { act("draw"); }

        void act(const char* what) {
            const std::set<int>& undeleted = play.undeleted_;
            const int mine = number;
            play.callback(what, number);
            EXPECT_TRUE(undeleted.contains(mine)) << "it was deleted under its own " << what;
        }

        StagePlay& play;
        int number;
    };

    template <class T>
    bool make_one(int entity, int behaviour) {
        return static_cast<bool>(entity == no_entity ? stage_.create<T>(*this, behaviour)
                                                     : stage_.attach<T>(entities_[entity], *this, behaviour));
    }

    void spawn() override { entities_.push_back(world_.spawn(Position{})); }
    bool make(int entity, int type, int behaviour) override {
        return type == 0 ? make_one<Puppet<0>>(entity, behaviour) : make_one<Puppet<1>>(entity, behaviour);
    }
    bool detach(int entity, int type) override {
        return type == 0 ? stage_.detach<Puppet<0>>(entities_[entity]) : stage_.detach<Puppet<1>>(entities_[entity]);
    }
    void set_layer(int entity, int layer) override {
        if (auto* const puppet = stage_.find<Puppet<0>>(entities_[entity])) puppet->set_layer(layer);
    }
    bool destroy(int entity) override { return stage_.destroy(entities_[entity]); }
    bool despawn(int entity) override { return world_.despawn(entities_[entity]); }
    void refresh() override { stage_.refresh(); }
    void update() override { stage_.update(1); }
    void draw() override { stage_.draw(paper_); }
    void send(int entity) override {
        entity == no_entity ? stage_.send(Ping{}) : stage_.send(entities_[entity], Ping{});
    }
    void apply_all() override {
        stage_.apply_all<Puppet<1>>([](Puppet<1>& puppet) { puppet.act("apply"); });
    }
    [[nodiscard]] int entities() const override { return static_cast<int>(entities_.size()); }
    [[nodiscard]] int size() const override { return static_cast<int>(stage_.size() * 1000 + world_.size()); }

    std::set<int>& undeleted_;
    std::vector<Entity> entities_;
    Paper paper_;
    World world_;
    Stage stage_{world_, {.log = {.level = LogLevel::off}}};
};

TEST(Model, RandomCallsFromEveryCallbackAgreeWithAPlainModel) {
    for (unsigned seed = 0; seed < 100; ++seed) {
        std::set<int> undeleted;
        {
            ModelPlay model{seed};
            StagePlay real{seed, undeleted};
            model.run(100);
            real.run(100);
            const auto [ours, expected] = std::ranges::mismatch(real.story, model.story);
            ASSERT_TRUE(ours == real.story.end() && expected == model.story.end())
                << "seed " << seed << " differs at line " << ours - real.story.begin() << " of "
                << testing::PrintToString(model.story);
        }
        ASSERT_TRUE(undeleted.empty()) << "seed " << seed;
    }
}

}  // namespace
}  // namespace stage_test
