add_executable(hello hello.c)
eider_configure(hello)
target_link_libraries(hello PRIVATE eider::eider)
