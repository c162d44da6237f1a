# Included by kitloft_prepare_export: a module that page.js starts, once it has the game's files and saves.

set_target_properties(${target} PROPERTIES SUFFIX .js)
target_link_options(${target} PRIVATE -sMODULARIZE -sEXPORT_NAME=createGame -sENVIRONMENT=web -sINVOKE_RUN=0
                    -sFORCE_FILESYSTEM -sEXPORTED_RUNTIME_METHODS=callMain,FS,IDBFS -lidbfs.js)
