/* Thins out blades, and has those that are left take over the area of the others, as in Cook,
 * Halstead, Planck and Ryu, "Stochastic Simplification of Aggregate Detail" (2007). A random choice
 * of a few blades would leave clumps and holes, so space is split into clusters, as in a k-d tree,
 * and the blade in the middle of each is kept. */
#include "mesh/simplify.h"

/* With fewer blades than this, none can be spared for the summit. */
#define MIN_KEPT_FOR_SUMMIT 8

/* A run of the simplifier's `order`, with statistics of its blades' centroids. */
typedef struct Cluster {
    int32_t *blades;
    size_t count;
    sward_vec3 mean;
    sward_vec3 scatter; /* the sum of squared distances from the mean, along each axis */
} Cluster;

static Cluster cluster_of(const PartMeasure *measures, int32_t *blades, size_t count) {
    Cluster cluster = {blades, .count = count};
    for (size_t i = 0; i < count; i++)
        cluster.mean = vec3_mul_add(cluster.mean, measures[blades[i]].centroid, 1 / (double)count);
    for (size_t i = 0; i < count; i++) {
        sward_vec3 d = vec3_sub(measures[blades[i]].centroid, cluster.mean);
        cluster.scatter = vec3_add(cluster.scatter, (sward_vec3){d.x * d.x, d.y * d.y, d.z * d.z});
    }
    return cluster;
}

static void keep_middle_blade(Simplifier *simplifier, const Cluster *cluster) {
    int32_t middle = cluster->blades[0];
    double least_distance = DBL_MAX, area = 0;
    for (size_t i = 0; i < cluster->count; i++) {
        const PartMeasure *measure = &simplifier->measures[cluster->blades[i]];
        double distance = vec3_length(vec3_sub(measure->centroid, cluster->mean));
        if (distance < least_distance && measure->area > 0) {
            least_distance = distance;
            middle = cluster->blades[i];
        }
        area += measure->area;
        simplifier->skeleton->parts[cluster->blades[i]].detail.is_omitted = true;
    }
    simplifier->skeleton->parts[middle].detail.is_omitted = false;
    if (area > 0)
        simplifier->measures[middle].area_scale = area / simplifier->measures[middle].area;
}

/* Moves the blades below the mean of the cluster's longest axis to the front, and returns how many
 * they are. If they all coincide, it returns half of them. */
static size_t partition_blades(const PartMeasure *measures, const Cluster *cluster) {
    sward_vec3 scatter = cluster->scatter;
    sward_vec3 axis = scatter.y >= maxd(scatter.x, scatter.z) ? AFFINE_IDENTITY.y
                      : scatter.x >= scatter.z                ? AFFINE_IDENTITY.x
                                                              : AFFINE_IDENTITY.z;
    size_t below = 0;
    for (size_t i = 0; i < cluster->count; i++) {
        int32_t blade = cluster->blades[i];
        if (vec3_dot(measures[blade].centroid, axis) < vec3_dot(cluster->mean, axis)) {
            cluster->blades[i] = cluster->blades[below];
            cluster->blades[below++] = blade;
        }
    }
    return below > 0 && below < cluster->count ? below : cluster->count / 2;
}

/* A cluster's claim to the blades that are kept grows with its extent as well as its count, so that
 * the sparse rim of a crown, which makes its outline, is not lost to the dense middle. */
static double claim_of(const Cluster *cluster) {
    return square_root(cluster->scatter.x + cluster->scatter.y + cluster->scatter.z);
}

static void thin_cluster(Simplifier *simplifier, Cluster cluster, size_t kept) {
    if (kept >= cluster.count)
        return;
    if (kept == 1) {
        keep_middle_blade(simplifier, &cluster);
        return;
    }
    size_t split = partition_blades(simplifier->measures, &cluster);
    Cluster low = cluster_of(simplifier->measures, cluster.blades, split);
    Cluster high = cluster_of(simplifier->measures, cluster.blades + split, cluster.count - split);
    double claims = claim_of(&low) + claim_of(&high);
    double low_share = claims > 0 ? claim_of(&low) / claims : 0.5;
    /* Each half keeps at least one blade, and no more than it has. */
    size_t low_kept = (size_t)clamp((double)round_to_int(low_share * (double)kept),
                                    maxd(1, (double)kept - (double)high.count),
                                    (double)min_size(kept - 1, low.count));
    thin_cluster(simplifier, low, low_kept);
    thin_cluster(simplifier, high, kept - low_kept);
}

/* Returns whether a part reaches the top of the full mesh. */
static bool is_summit(const sward_mesh *full, const sward_part *part) {
    for (size_t i = part->first_index; i < part->first_index + part->index_count; i++)
        if (full->vertices[full->indices[i]].position[1] == full->max[1])
            return true;
    return false;
}

void sward_thin_blades(Simplifier *simplifier, PartKind kind, size_t kept) {
    /* The highest blade is kept apart from the clusters, so that a conifer keeps its spire. */
    bool seeks_summit = kept >= MIN_KEPT_FOR_SUMMIT;
    size_t count = 0;
    for (int32_t i = 0; i < simplifier->skeleton->count; i++) {
        if (simplifier->skeleton->parts[i].kind != kind)
            continue;
        if (seeks_summit && is_summit(simplifier->full, &simplifier->full->parts[i])) {
            seeks_summit = false;
            kept--;
        } else {
            simplifier->order[count++] = i;
        }
    }
    thin_cluster(simplifier, cluster_of(simplifier->measures, simplifier->order, count), kept);
}
