// print_shader NUMBER: writes the source in the language with that number, or fails if there is none.
#include <eider/shaders.h>
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments) {
    const char *source =
        count == 2 ? ed_water_shader((ed_shader_language)strtol(arguments[1], NULL, 10)) : NULL;
    return source && fputs(source, stdout) >= 0 ? 0 : 2;
}
