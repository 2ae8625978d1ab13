/* The BVH, checked against brute force. */
#include "math/bvh_packet.h"
#include "math/random.h"
#include "support/test.h"

static Aabb random_box(uint64_t key) {
    return aabb_around((float)(400 * random_unit(key, 0)), (float)(20 * random_unit(key, 1)),
                       (float)(400 * random_unit(key, 2)), (float)(30 * random_unit(key, 3)), 5);
}

static bool boxes_overlap(Aabb a, Aabb b) {
    for (size_t axis = 0; axis < 3; axis++)
        if (a.max[axis] < b.min[axis] || b.max[axis] < a.min[axis])
            return false;
    return true;
}

TEST(overlap_queries_agree_with_brute_force_and_skip_disabled_leaves) {
    Memory memory = sward_memory(NULL);
    Bvh tree = {0};
    int overlaps = 0;
    FOR_EACH_VALUE (count, 0, 1, 8, 9, 65, 3000) {
        static bool is_disabled[3000];
        assert_true(sward_bvh_reserve(&tree, &memory, (size_t)count));
        bvh_clear(&tree);
        for (size_t i = 0; i < (size_t)count; i++)
            bvh_add(&tree, random_box(random_key(1, i)));
        sward_bvh_build(&tree);
        for (size_t leaf = 0; leaf < (size_t)count; leaf++)
            sward_bvh_set_enabled(
                &tree, leaf, !(is_disabled[tree.order.items[leaf].index] = leaf / 70 % 3 == 1));

        for (uint64_t query = 0; query < 300; query++) {
            Aabb box = random_box(random_key(2, query));
            int finds[3000] = {0};
            BvhQuery search;
            EACH_OVERLAP (search, &tree, &box)
                finds[search.found]++;
            for (size_t i = 0; i < (size_t)count; i++) {
                assert_int_equal(finds[i], !is_disabled[i] &&
                                               boxes_overlap(box, random_box(random_key(1, i))));
                overlaps += finds[i];
            }
        }
    }
    assert_true(overlaps > 3000);
    sward_bvh_release(&tree, &memory);
}

TEST(a_packet_gives_each_active_box_the_results_of_its_own_query_in_order) {
    Memory memory = sward_memory(NULL);
    Bvh tree = {0};
    assert_true(sward_bvh_reserve(&tree, &memory, 1003));
    for (size_t i = 0; i < 1003; i++)
        bvh_add(&tree, random_box(random_key(1, i)));
    sward_bvh_build(&tree);

    const uint32_t active = 0xdb;
    int overlaps = 0;
    for (const BvhNode *node = tree.nodes.items; node < tree.nodes.items + tree.level_start[1];
         node++) {
        BvhQuery singles[BVH_WIDTH];
        for (size_t i = 0; i < BVH_WIDTH; i++) {
            Aabb box = bvh_child_box(node, i);
            bvh_query_start(&singles[i], &tree, &box);
        }
        BvhPacketQuery packet;
        EACH_PACKET_OVERLAP (packet, &tree, node, active) {
            assert_int_equal(packet.hits & ~active, 0);
            EACH_BIT (i, packet.hits) {
                assert_true(bvh_query_next(&singles[i]));
                assert_int_equal(singles[i].found, packet.search.found);
                overlaps++;
            }
        }
        EACH_BIT (i, active)
            assert_false(bvh_query_next(&singles[i]));
    }
    assert_true(overlaps > 3000);
    sward_bvh_release(&tree, &memory);
}
