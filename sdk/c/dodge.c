/* Dodge the falling rocks: a whole game with no SDK and no C library. */
#include "pixelhost.h"

enum { WIDTH = 96, HEIGHT = 72, SIZE = 6, MOST_ROCKS = 20 };
enum { ROCKS, SPEED, SHIP_COLOR }; /* the settings, in the declaration's order */
enum { LEFT, RIGHT };              /* and the actions */

static const char DECLARATION[] =
    "{\"settings\": ["
    "  {\"name\": \"rocks\", \"doc\": \"Rocks in the air.\", \"type\": \"integer\", \"min\": 0, \"max\": 20, \"default\": 4},"
    "  {\"name\": \"speed\", \"doc\": \"Pixels per second.\", \"type\": \"number\", \"min\": 0, \"max\": 300, \"default\": 30,"
    "   \"arguments\": [\"score\"]},"
    "  {\"name\": \"ship\", \"type\": \"color\", \"default\": \"#4CD964\", \"cosmetic\": true}],"
    " \"actions\": [{\"name\": \"left\", \"keys\": [[\"Left\"]]}, {\"name\": \"right\", \"keys\": [[\"Right\"]]}]}";

static struct { int x; double y; } rocks[MOST_ROCKS];
static uint32_t pixels[HEIGHT][WIDTH];
static uint64_t random_state;
static int ship = WIDTH / 2, held[2], score, over;

static int random_below(int limit) {
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return (int)((random_state >> 33) % (uint32_t)limit);
}

static void square(int left, int top, uint32_t color) {
    for (int y = top < 0 ? 0 : top; y < top + SIZE && y < HEIGHT; y++)
        for (int x = left; x < left + SIZE; x++) pixels[y][x] = color;
}

void ph_declare(void) { host_reply(DECLARATION, sizeof DECLARATION - 1); }

void ph_start(uint64_t seed) {
    random_state = seed;
    for (int i = 0; i < MOST_ROCKS; i++) {
        rocks[i].x = random_below(WIDTH - SIZE);
        rocks[i].y = -SIZE - random_below(HEIGHT);
    }
}

void ph_event(int32_t kind, int32_t action, int32_t player) {
    (void)player;
    if (kind == PH_PRESS || kind == PH_RELEASE) held[action] = kind == PH_PRESS;
}

int32_t ph_update(void) {
    if (over) return PH_ROUND_OVER;
    ship += (held[RIGHT] && ship < WIDTH - SIZE) - (held[LEFT] && ship > 0);
    double argument = score, fall = host_rule(SPEED, &argument) / 60;
    for (int i = 0; i < host_number(ROCKS); i++) {
        rocks[i].y += fall;
        if (rocks[i].y >= HEIGHT) {
            rocks[i].x = random_below(WIDTH - SIZE);
            rocks[i].y = -SIZE;
            score++;
        }
        over |= rocks[i].y > HEIGHT - 2 * SIZE && rocks[i].x > ship - SIZE && rocks[i].x < ship + SIZE;
    }
    if (over) {
        PhTone crash = {.wave = PH_NOISE, .hertz = 400, .length = 0.3f, .volume = 0.5f, .sustain = 1};
        host_tone(&crash, sizeof crash);
    }
    return over ? PH_ROUND_OVER : 0;
}

void ph_draw(void) {
    __builtin_memset(pixels, 0x18, sizeof pixels);
    for (int i = 0; i < host_number(ROCKS); i++) square(rocks[i].x, (int)rocks[i].y, 0xB4BCCC);
    square(ship, HEIGHT - SIZE, over ? 0xF5484F : (uint32_t)host_number(SHIP_COLOR));
    host_frame(&pixels[0][0], WIDTH, HEIGHT);
}

/* Writes a number backwards from `last`, over spaces. */
static void spell(char *last, int number) {
    do *last-- = (char)('0' + number % 10);
    while (number /= 10);
}

void ph_report(void) {
    char json[] = "{\"ship\":   ,\"score\":          }";
    spell(json + 10, ship);
    spell(json + sizeof json - 3, score);
    host_reply(json, sizeof json - 1);
}
