foreach(name copy_and_undo two_worlds)
    kitloft_program(example_replication_${name} SOURCES ${name}.cpp USES reflect)
endforeach()
kitloft_check_output(example_replication_copy_and_undo
                     "the clone aims its own gun: yes.*pasted 2 entities.*deleted: 4 entities.*undone: 6 entities.*redone: 4 entities")
kitloft_check_output(example_replication_two_worlds "nothing happens: 17 bytes.*The worlds were equal after every step.*another state")
