#pragma once

#include <string>

#include "inspector_panels/inspection.hpp"

namespace kitloft::detail {

/// Edits the selected entity or, with none, the resources.
class ComponentPanel {
public:
    /// `inspection` must have a world.
    void draw(Inspection& inspection);

private:
    void draw_heading(Inspection& inspection);
    void clone(Inspection& inspection);
    void draw_add_menu(Inspection& inspection);
    void draw_components(Inspection& inspection);
    void draw_resources(Inspection& inspection);
    void draw_fields(Inspection& inspection, const Description& described, Entity entity);

    Entity shown_{};
    std::string search_text_;
    std::string edit_error_;  ///< Why the last edit was refused.
};

}  // namespace kitloft::detail
