// A bot that takes one stone from the first heap that has any. Its argument may be `slow`, to wait
// before each answer, or `late`, to write a second line in two pieces a moment after each.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

int main(int count, char *arguments[]) {
    const char *habit = count > 1 ? arguments[1] : "";
    static char line[1 << 16];
    while (fgets(line, sizeof line, stdin)) {
        int heap = atoi(strstr(line, "\"heap\":") + strlen("\"heap\":"));
        if (strcmp(habit, "slow") == 0) Sleep(500);
        printf("{\"heap\":%d,\"take\":1}\n", heap);
        fflush(stdout);

        if (strcmp(habit, "late") == 0) {
            Sleep(20);
            fputs("a late line", stdout);
            fflush(stdout);
            Sleep(20);
            putchar('\n');
            fflush(stdout);
        }
    }
    return 0;
}
