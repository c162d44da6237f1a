foreach(example IN ITEMS entities relations schedule rollback)
    kitloft_program(systems_${example} SOURCES ${example}.cpp USES ecs)
endforeach()
kitloft_check_output(systems_entities "collected coin 3v1\ncoins left: 1\nmoved to 25, 0\nentities left: 1")
kitloft_check_output(systems_schedule "score: 1000, rockets: 0")
kitloft_check_output(systems_rollback "guessed: 10\ncorrected: 4")
string(JOIN "\n" relations_output
    "the archer carries 20 arrows" "the archer carries 1 potion" "the archer aims at the rat" "the tower aims at the rat"
    "2 aim at the rat" "the archer looks for another target" "the tower looks for another target"
    "the archer aims at the troll" "the tower aims at the troll" "the archer looks for another target"
    "left: tower troll potion")
kitloft_check_output(systems_relations "${relations_output}")
