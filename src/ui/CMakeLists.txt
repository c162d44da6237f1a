kitloft_module(ui SOURCES
    focus.cpp keys.cpp layout.cpp menu.cpp navigation.cpp paint.cpp paint_shapes.cpp pointer.cpp scrolling.cpp skin.cpp
    text_edit.cpp text_field.cpp theme.cpp theme_file.cpp widget_tree.cpp widgets.cpp)
