#include "link_store.hpp"

#include <kitloft/core/detail/stop.hpp>

#include "memory.hpp"

namespace kitloft::detail {
namespace {

std::uint64_t pair_key(std::uint32_t from, std::uint32_t to) noexcept {
    return std::uint64_t{from} << 32U | to;
}

std::uint64_t pair_key(const Link& link) noexcept {
    return pair_key(link.slots[source_end], link.slots[target_end]);
}

KITLOFT_ALWAYS_INLINE LinkList& push_link(Relation& relation, LinkEnd end, std::uint32_t number) noexcept {
    Link* const links = relation.links.data;
    LinkList& list = relation.lists[end].make(links[number].slots[end]);
    links[number].next[end] = 0;
    links[number].previous[end] = list.last;
    (list.size++ == 0 ? list.first : links[list.last].next[end]) = number;
    list.last = number;
    return list;
}

KITLOFT_ALWAYS_INLINE LinkList& pull_link(Relation& relation, LinkEnd end, std::uint32_t number) noexcept {
    Link* const links = relation.links.data;
    LinkList& list = relation.lists[end].at(links[number].slots[end]);
    const std::uint32_t next = links[number].next[end];
    const std::uint32_t previous = links[number].previous[end];
    (next == 0 ? list.last : links[next].previous[end]) = previous;
    (previous == 0 ? list.first : links[previous].next[end]) = next;
    --list.size;
    return list;
}

}  // namespace

LinkStore::LinkStore(Component& of_type) noexcept {
    component = &of_type;
    links.push({});
}

LinkStore::~LinkStore() {
    clear();
    for (std::byte* block : blocks) free_cells(component->type, block);
}

std::uint32_t LinkStore::find(std::uint32_t from, std::uint32_t to) const noexcept {
    const LinkList list = lists[source_end].get(from);
    if (list.size > longest_searched_list) {
        const auto found = index_.find(pair_key(from, to));
        return found == index_.end() ? 0 : found->second;
    }
    std::uint32_t number = list.first;
    while (number != 0 && links[number].slots[target_end] != to) number = links[number].next[source_end];
    return number;
}

KITLOFT_ALWAYS_INLINE void LinkStore::attach(std::uint32_t number) noexcept {
    push_link(*this, target_end, number);
    const LinkList& list = push_link(*this, source_end, number);
    if (list.size > longest_searched_list) add_to_index(list, number);
}

void LinkStore::add_to_index(const LinkList& list, std::uint32_t number) noexcept {
    const std::uint32_t first_new = list.size == longest_searched_list + 1 ? list.first : number;
    for (std::uint32_t at = first_new; at != 0; at = links[at].next[source_end])
        index_.emplace(pair_key(links[at]), at);
}

std::uint32_t LinkStore::append(std::uint32_t from, std::uint32_t to) noexcept {
    const std::uint32_t number = end();
    if (number == no_row) stop({"relate: a world has no room for more relations of ", component->info->name, "."});
    if (number / cells_per_block == blocks.size) blocks.push(allocate_cells(component->type, cells_per_block));
    links.reserve(links.size + 1);
    Link& link = links[links.size++];
    link.slots[source_end] = from;
    link.slots[target_end] = to;
    link.serial = next_serial++;
    ++size_;
    attach(number);
    return number;
}

void LinkStore::remove(std::uint32_t number) noexcept {
    pull_link(*this, target_end, number);
    const LinkList& list = pull_link(*this, source_end, number);
    if (list.size >= longest_searched_list) index_.erase(pair_key(links[number]));
    if (list.size == longest_searched_list) {
        for (std::uint32_t at = list.first; at != 0; at = links[at].next[source_end]) index_.erase(pair_key(links[at]));
    }
    links[number].slots[source_end] = 0;
    --size_;
}

void LinkStore::forget_lists() noexcept {
    for_each([this](std::uint32_t /*number*/, const Link& link) {
        lists[source_end].at(link.slots[source_end]) = lists[target_end].at(link.slots[target_end]) = {};
    });
    // Not `clear`, whose time goes with the most that the map has ever held.
    decltype(index_){}.swap(index_);
    ++renumberings;
}

void LinkStore::compact() noexcept {
    forget_lists();
    std::uint32_t kept = 1;
    for_each([this, &kept](std::uint32_t number, const Link& link) {
        if (number != kept) {
            links[kept] = link;
            relocate(component->type, cell(kept), cell(number), 1);
        }
        attach(kept++);
    });
    links.size = kept;
}

void LinkStore::clear() noexcept {
    forget_lists();
    for_each([this](std::uint32_t number, const Link& /*link*/) { destroy(component->type, cell(number), 1); });
    links.size = 1;
    size_ = 0;
}

void LinkStore::shrink_to_fit() noexcept {
    compact();
    links.shrink_to_fit();
    const std::size_t used_blocks = size_ == 0 ? 0 : size_ / cells_per_block + 1;
    while (blocks.size > used_blocks) free_cells(component->type, blocks[--blocks.size]);
    if (size_ != 0) return;
    lists[source_end].release();
    lists[target_end].release();
}

std::uint32_t link_after(const Relation& relation, LinkEnd end, std::uint32_t slot, std::uint64_t serial) noexcept {
    std::uint32_t number = relation.lists[end].get(slot).first;
    while (number != 0 && relation.links[number].serial <= serial) number = relation.links[number].next[end];
    return number;
}

}  // namespace kitloft::detail
