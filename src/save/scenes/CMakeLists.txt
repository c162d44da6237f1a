target_sources(kitloft_save PRIVATE copy.cpp draft.cpp expand.cpp map_objects.cpp plan.cpp stamp.cpp update.cpp write.cpp)
