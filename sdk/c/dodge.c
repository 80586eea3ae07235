/* Dodge the falling rocks: a whole game with no SDK and no C library. */
#include "pixelhost.h"

enum { WIDTH = 96, HEIGHT = 72, SIZE = 6, MOST_ROCKS = 20, TICKS_PER_SECOND = 60 };
enum { SKY_COLOR = 0x181818, ROCK_COLOR = 0xB4BCCC, WRECK_COLOR = 0xF5484F };
enum { ROCKS, SPEED, SHIP_COLOR }; /* the settings, in the declaration's order */
enum { LEFT, RIGHT };              /* and the actions */

static const char DECLARATION[] =
    "{\"title\": \"Dodge\", \"author\": \"Pixelhost\", \"id\": \"pixelhost.dodge\","
    " \"about\": \"Keep clear of the falling rocks.\","
    " \"settings\": ["
    "  {\"name\": \"rocks\", \"doc\": \"Rocks in the air.\", \"type\": \"integer\", \"min\": 0, \"max\": 20, \"default\": 4},"
    "  {\"name\": \"speed\", \"doc\": \"Pixels per second.\", \"type\": \"number\", \"min\": 0, \"max\": 300, \"default\": 30,"
    "   \"arguments\": [\"score\"]},"
    "  {\"name\": \"ship\", \"label\": \"Ship's colour\", \"type\": \"color\", \"default\": \"#4CD964\", \"cosmetic\": true}],"
    " \"actions\": [{\"name\": \"left\", \"keys\": [[\"Left\"]]}, {\"name\": \"right\", \"keys\": [[\"Right\"]]}]}";

typedef struct {
    int x;
    double y;
} Rock;

static Rock rocks[MOST_ROCKS];
static int ship_x = WIDTH / 2;
static int is_held[2];
static int score;
static int is_over;
static uint64_t random_state;
static uint32_t pixels[HEIGHT][WIDTH];

/* A linear congruential generator, whose high bits are its best. */
static int random_below(int limit) {
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return (int)((random_state >> 33) % (uint32_t)limit);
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
    if (kind == PH_PRESS) is_held[action] = 1;
    if (kind == PH_RELEASE) is_held[action] = 0;
}

static void steer(void) {
    int step = 0;
    if (is_held[LEFT] && ship_x > 0) step--;
    if (is_held[RIGHT] && ship_x < WIDTH - SIZE) step++;
    ship_x += step;
}

/* A rock that leaves at the bottom scores, and comes again from the top. */
static void drop(Rock *rock, double distance) {
    rock->y += distance;
    if (rock->y >= HEIGHT) {
        rock->x = random_below(WIDTH - SIZE);
        rock->y = -SIZE;
        score++;
    }
}

static int hits_ship(const Rock *rock) {
    int is_low = rock->y > HEIGHT - 2 * SIZE;
    return is_low && rock->x > ship_x - SIZE && rock->x < ship_x + SIZE;
}

int32_t ph_update(void) {
    if (is_over) return PH_ROUND_OVER;
    steer();
    double arguments[] = {score};
    double distance = host_rule(SPEED, arguments) / TICKS_PER_SECOND;
    for (int i = 0; i < host_number(ROCKS); i++) {
        drop(&rocks[i], distance);
        if (hits_ship(&rocks[i])) is_over = 1;
    }
    if (!is_over) return 0;

    PhTone crash = {.wave = PH_NOISE, .hertz = 400, .length = 0.3f, .volume = 0.5f, .sustain = 1};
    host_tone(&crash, sizeof crash);
    return PH_ROUND_OVER;
}

static void fill(int left, int top, int width, int height, uint32_t color) {
    for (int y = top; y < top + height; y++) {
        if (y < 0 || y >= HEIGHT) continue;
        for (int x = left; x < left + width; x++) pixels[y][x] = color;
    }
}

void ph_draw(void) {
    fill(0, 0, WIDTH, HEIGHT, SKY_COLOR);
    for (int i = 0; i < host_number(ROCKS); i++) {
        fill(rocks[i].x, (int)rocks[i].y, SIZE, SIZE, ROCK_COLOR);
    }
    uint32_t ship_color = is_over ? WRECK_COLOR : (uint32_t)host_number(SHIP_COLOR);
    fill(ship_x, HEIGHT - SIZE, SIZE, SIZE, ship_color);
    host_frame(&pixels[0][0], WIDTH, HEIGHT);
}

/* These two write at `out`, and return the end of what they wrote. */
static char *write_text(char *out, const char *text) {
    for (int i = 0; text[i] != '\0'; i++) *out++ = text[i];
    return out;
}

static char *write_number(char *out, int number) {
    if (number >= 10) out = write_number(out, number / 10);
    *out = (char)('0' + number % 10);
    return out + 1;
}

void ph_report(void) {
    char json[64];
    char *end = write_text(json, "{\"ship\":");
    end = write_number(end, ship_x);
    end = write_text(end, ",\"score\":");
    end = write_number(end, score);
    end = write_text(end, "}");
    host_reply(json, (uint32_t)(end - json));
}
