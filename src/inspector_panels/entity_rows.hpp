#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "inspector_panels/words.hpp"

namespace kitloft::detail {

/// The lines of the entity tree, or of a search. They are rebuilt continuously, a part in each frame, to spread the
/// cost in a large world. Until a pass ends, rows may name despawned entities.
class EntityRows {
public:
    struct Row {
        Entity entity{};
        int depth = 0;
    };

    /// Continues the pass. After `restart`, the tree is built in one call, and a search shows what it has so far.
    void advance(const World& world, const Schema& schema);
    void restart() noexcept;

    void search(std::string_view typed);
    [[nodiscard]] bool searching() const noexcept { return !words_.empty(); }
    /// False while the first pass of a search is under way.
    [[nodiscard]] bool complete() const noexcept { return complete_; }

    [[nodiscard]] bool expanded(Entity entity) const { return expanded_.contains(entity); }
    void set_expanded(Entity entity, bool expanded);

    [[nodiscard]] const std::vector<Row>& rows() const noexcept { return complete_ ? rows_ : next_rows_; }
    /// How many of streaming's own entities the last whole pass left out.
    [[nodiscard]] std::size_t left_out() const noexcept { return left_out_; }

private:
    void begin_pass(const World& world);
    void visit(const World& world, Row row);
    [[nodiscard]] bool matches(const World& world, const Schema& schema, Entity entity);

    std::vector<Row> rows_;
    std::vector<Row> next_rows_;
    std::vector<Entity> by_index_;  ///< As the pass began, with gaps.
    std::size_t next_ = 0;
    std::size_t left_out_ = 0;
    std::size_t next_left_out_ = 0;
    std::vector<Row> children_left_;
    bool in_pass_ = false;
    bool complete_ = false;

    std::unordered_set<Entity> expanded_;
    SearchWords words_;
    std::unordered_map<TypeId, std::string> type_words_;
    std::string entity_words_;
};

}  // namespace kitloft::detail
