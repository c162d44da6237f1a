#pragma once

// One relation type's links and values. It runs no observers, and knows nothing of loops or of entities' lives.

#include <cstddef>
#include <cstdint>
#include <unordered_map>

#include <kitloft/ecs/detail/links.hpp>

namespace kitloft::detail {

class LinkStore : public Relation {
public:
    explicit LinkStore(Component& of_type) noexcept;
    LinkStore(const LinkStore&) = delete;
    LinkStore& operator=(const LinkStore&) = delete;
    ~LinkStore();

    /// The number of links that have not been removed.
    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    /// One past the last link's number.
    [[nodiscard]] std::uint32_t end() const noexcept { return static_cast<std::uint32_t>(links.size); }
    /// Returns the link between two slots, or 0.
    [[nodiscard]] std::uint32_t find(std::uint32_t from, std::uint32_t to) const noexcept;

    /// Calls `visit(number, link)` for each link, in order. It may remove links.
    template <class Visit>
    void for_each(Visit visit) const {
        for (std::uint32_t number = 1; number != end(); ++number) {
            if (!links[number].removed()) visit(number, links[number]);
        }
    }

    /// Links two slots that have no link. The new one's cell is uninitialised.
    std::uint32_t append(std::uint32_t from, std::uint32_t to) noexcept;
    /// The caller destroys its value, at the latest before the next `compact`.
    void remove(std::uint32_t number) noexcept;

    /// Whether enough links have been removed to pay for `compact`.
    [[nodiscard]] bool is_wasteful() const noexcept { return links.size > 4 * size_ + 32; }
    /// Closes the gaps that removed links have left, which renumbers the rest and moves their values.
    void compact() noexcept;
    /// Destroys every link and value.
    void clear() noexcept;
    void shrink_to_fit() noexcept;

private:
    /// A source with more targets than this has its links in `index_`. Shorter lists are faster to search.
    static constexpr std::uint32_t longest_searched_list = 8;

    KITLOFT_ALWAYS_INLINE void attach(std::uint32_t number) noexcept;
    KITLOFT_NOINLINE void add_to_index(const LinkList& list, std::uint32_t number) noexcept;
    void forget_lists() noexcept;

    std::size_t size_ = 0;
    std::unordered_map<std::uint64_t, std::uint32_t> index_;
};

}  // namespace kitloft::detail
