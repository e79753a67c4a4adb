// UTF-16 at its edges: characters of two units, and halves of them.
#include "unit.h"

#include "unicode.h"

static const char *converted(const char *units, size_t count, bool low_first)
{
    static char text[32];
    text[utf8_from_utf16(text, units, count, low_first)] = '\0';
    return text;
}

TEST(either_order_of_bytes)
{
    assert_string_equal(converted("A\0\xE9\0\xAC\x20\x3D\xD8\0\xDE", 5, true), "Aé€😀");
    assert_string_equal(converted("\0A\0\xE9\x20\xAC\xD8\x3D\xDE\0", 5, false), "Aé€😀");
}

TEST(half_a_character_is_replaced)
{
    assert_string_equal(converted("\x3D\xD8x\0", 2, true), "\uFFFDx");
    assert_string_equal(converted("\0\xDEx\0", 2, true), "\uFFFDx");
    assert_string_equal(converted("x\0\x3D\xD8\0\xDE", 2, true), "x\uFFFD");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(either_order_of_bytes),
        cmocka_unit_test(half_a_character_is_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
