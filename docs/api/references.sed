# In a comment, turns `Type::member` and `Type::member()` into a reference, which Doxygen warns of if it leads nowhere.
/\/\/\//s/`([A-Z][A-Za-z0-9]*(::[A-Za-z_][A-Za-z0-9_]*)+)(\(\))?`/\\ref kitloft::\1 "\1\3"/g

# Other libraries' names are not in the reference.
s/\\ref kitloft::ImGui::[A-Za-z_]* "([^"]*)"/`\1`/g

# The types of menus are in a namespace of their own.
s/\\ref kitloft::(Menu|MenuInput|MenuKey|MenuReport|Theme|WidgetOptions)::/\\ref kitloft::ui::\1::/g
