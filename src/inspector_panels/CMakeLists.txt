kitloft_module(inspector_panels SOURCES
    asset_panel.cpp component_panel.cpp entity_panel.cpp entity_rows.cpp field_editor.cpp histories.cpp inspector.cpp
    picking.cpp region_map.cpp region_panel.cpp relation_rows.cpp rewind.cpp snapshot_meter.cpp timing_panel.cpp
    widgets.cpp words.cpp)
