// A player of Nim. Check it with: cc -O2 -o mybot mybot.c && nimatron grade -- ./mybot

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_HEAPS = 1000, LONGEST_LINE = 1 << 17 };

struct move {
    int heap; // counted from 0
    long long take;
};

static struct move choose(const long long heaps[], int count, bool misere) {
    // This is legal, but seldom wins. Put your strategy here.
    (void)misere;
    int largest = 0;
    for (int heap = 1; heap < count; heap++) {
        if (heaps[heap] > heaps[largest]) largest = heap;
    }
    return (struct move){largest, 1};
}

// Reads the numbers of "heaps":[3,0,7] in a line, and gives how many there are.
static int read_heaps(char *line, long long heaps[]) {
    char *next = strchr(strstr(line, "\"heaps\""), '[');
    int count = 0;
    while (*next != ']' && count < MOST_HEAPS) {
        heaps[count++] = strtoll(next + 1, &next, 10);
    }
    return count;
}

int main(void) {
    static char line[LONGEST_LINE];
    while (fgets(line, sizeof line, stdin)) {
        long long heaps[MOST_HEAPS];
        int count = read_heaps(line, heaps);
        struct move move = choose(heaps, count, strstr(line, "\"misere\"") != NULL);
        printf("{\"heap\":%d,\"take\":%lld}\n", move.heap, move.take);
        fflush(stdout);
    }
    return 0;
}
