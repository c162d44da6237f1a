kitloft_program(engine_jobs SOURCES jobs.cpp USES ecs assets)
kitloft_check_output(engine_jobs "decode title.txt\nfinish title.txt\nsystem show title\nThe Long Road")
