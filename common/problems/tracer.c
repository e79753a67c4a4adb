// The reference path tracer: see tracer.h. It is recursive, as the kernels cannot afford to be.
#include "tracer.h"

#include <math.h>

#include "philox.h"
#include "pi.h"

typedef struct {
    double x, y, z;
} Vector;

static Vector widen(Vec3 v)
{
    return (Vector){v.x, v.y, v.z};
}

// a * p + b * q
static Vector mix(double a, Vector p, double b, Vector q)
{
    return (Vector){a * p.x + b * q.x, a * p.y + b * q.y, a * p.z + b * q.z};
}

static double dot(Vector a, Vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Vector normalized(Vector v)
{
    double length = sqrt(dot(v, v));
    return (Vector){v.x / length, v.y / length, v.z / length};
}

static Vector mirrored(Vector v, Vector normal)
{
    return mix(1, v, -2 * dot(v, normal), normal);
}

static Vector to_world(const Axes *axes, Vector v)
{
    return mix(1, mix(v.x, widen(axes->right), v.y, widen(axes->up)), v.z, widen(axes->forward));
}

// The direction with this z, a share `turn` of the way round the z axis.
static Vector direction_at(double z, double turn)
{
    double radius = sqrt(1 - z * z);
    return (Vector){radius * cos(2 * PI * turn), radius * sin(2 * PI * turn), z};
}

typedef struct {
    const Scene *scene;
    int pixel, sample;
} Walk;

static void draw(const Walk *walk, int bounce, double random[4])
{
    PhiloxBits bits = philox(walk->scene->seed, (uint64_t)walk->pixel,
                             (uint64_t)walk->sample * DRAWS_PER_SAMPLE + (uint64_t)bounce);
    for (int i = 0; i < 4; i++)
        random[i] = philox_uniform(bits.word[i]);
}

// Where a ray lands. `material` is NULL for the sky.
typedef struct {
    const Material *material;
    Vector point, normal;
} Landing;

static Landing follow(const Scene *scene, Vector from, Vector direction)
{
    double nearest = direction.y < 0 ? -from.y / direction.y : INFINITY;
    int found = -1;
    for (int i = 0; i < scene->sphere_count; i++) {
        // The roots of |from + t direction - centre|^2 = radius^2.
        Vector offset = mix(1, from, -1, widen(scene->spheres[i].centre));
        double radius = scene->spheres[i].radius, b = dot(offset, direction);
        double discriminant = b * b - dot(offset, offset) + radius * radius;
        if (discriminant <= 0)
            continue;
        double t = -b - sqrt(discriminant);
        if (t <= 0)
            t = -b + sqrt(discriminant);
        if (t > 0 && t < nearest) {
            nearest = t;
            found = i;
        }
    }
    if (nearest == INFINITY)
        return (Landing){0};
    Vector point = mix(1, from, nearest, direction);
    if (found < 0)
        return (Landing){&scene->ground, point, {0, 1, 0}};
    return (Landing){&scene->materials[found], point,
                     normalized(mix(1, point, -1, widen(scene->spheres[found].centre)))};
}

static Vector through_glass(Vector direction, Vector outwards, double random)
{
    bool from_air = dot(direction, outwards) < 0;
    double index = GLASS_INDEX, bend = from_air ? 1 / index : index;
    Vector sideways = mix(bend, direction, -bend * dot(direction, outwards), outwards);
    if (dot(sideways, sideways) >= 1)
        return mirrored(direction, outwards);
    double onwards = sqrt(1 - dot(sideways, sideways));
    Vector bent = mix(1, sideways, from_air ? -onwards : onwards, outwards);

    double least = pow((index - 1) / (index + 1), 2);
    double cosine_in_air = fabs(dot(from_air ? direction : bent, outwards));
    double reflectance = least + (1 - least) * pow(1 - cosine_in_air, 5);
    return random < reflectance ? mirrored(direction, outwards) : bent;
}

static Vector next_direction(const Landing *landing, Vector direction, const double random[4])
{
    if (landing->material->kind == GLASS)
        return normalized(through_glass(direction, landing->normal, random[0]));
    Vector anywhere = direction_at(1 - 2 * random[0], random[1]);
    if (landing->material->kind == DIFFUSE)
        return normalized(mix(1, landing->normal, 0.9999F, anywhere));
    Vector rough = normalized(
        mix(1, mirrored(direction, landing->normal), landing->material->roughness, anywhere));
    return dot(rough, landing->normal) < 0 ? mirrored(rough, landing->normal) : rough;
}

// The share of full sunlight that falls on a diffuse surface, judged by one point of the sun.
static double sunshine(const Scene *scene, Vector from, Vector normal, const double random[4])
{
    const Sky *sky = &scene->sky;
    Vector to_sun =
        normalized(to_world(&sky->sun, direction_at(1 - sky->sun_size * random[2], random[3])));
    double cosine = dot(to_sun, normal);
    return cosine > 0 && !follow(scene, from, to_sun).material ? cosine : 0;
}

static Vector sky_colour(const Sky *sky, Vector direction, bool with_sun)
{
    double haze = pow(1 - direction.y, 4);
    bool in_disc = with_sun && 1 - dot(direction, widen(sky->sun.forward)) < sky->sun_size;
    return mix(1, mix(haze, widen(sky->horizon), 1 - haze, widen(sky->zenith)), in_disc,
               widen(sky->sun_disc));
}

// The light that arrives at `from` out of `direction`.
static Vector light_from(const Walk *walk, Vector from, Vector direction, int bounce, bool with_sun)
{
    const Scene *scene = walk->scene;
    if (bounce > scene->depth)
        return (Vector){0, 0, 0};
    Landing landing = follow(scene, from, direction);
    if (!landing.material)
        return sky_colour(&scene->sky, direction, with_sun);

    double random[4];
    draw(walk, bounce, random);
    Vector onwards = next_direction(&landing, direction, random);
    double side = dot(onwards, landing.normal) < 0 ? -CLEARANCE : CLEARANCE;
    Vector start = mix(1, landing.point, side, landing.normal);

    bool diffuse = landing.material->kind == DIFFUSE;
    Vector light = light_from(walk, start, onwards, bounce + 1, !diffuse);
    if (diffuse)
        light = mix(1, light, sunshine(scene, start, landing.normal, random),
                    widen(scene->sky.sunlight));
    Vec3 colour = landing.material->colour;
    return (Vector){light.x * colour.x, light.y * colour.y, light.z * colour.z};
}

static Vector one_sample(const Walk *walk, int x, int y)
{
    const Scene *scene = walk->scene;
    const Camera *camera = &scene->camera;
    double random[4];
    draw(walk, 0, random);
    double off_centre = camera->lens_radius * sqrt(random[2]), angle = 2 * PI * random[3];
    Vector lens = {off_centre * cos(angle), off_centre * sin(angle), 0};
    Vector target = {(x + random[0] - scene->width / 2.0) * camera->pixel_size,
                     (scene->height / 2.0 - (y + random[1])) * camera->pixel_size, camera->focus};
    lens = to_world(&camera->axes, lens);
    target = to_world(&camera->axes, target);
    return light_from(walk, mix(1, widen(camera->position), 1, lens),
                      normalized(mix(1, target, -1, lens)), 1, true);
}

Vec3 tracer_light(const Scene *scene, int x, int y, int samples)
{
    Vector mean = {0, 0, 0};
    for (Walk walk = {scene, y * scene->width + x, 0}; walk.sample < samples; walk.sample++)
        mean = mix(1, mean, 1.0 / samples, one_sample(&walk, x, y));
    return (Vec3){(float)mean.x, (float)mean.y, (float)mean.z};
}

static unsigned char level(double light)
{
    return (unsigned char)lround(255 * pow(tanh(light), 1 / 2.2));
}

Pixel tracer_develop(Vec3 light)
{
    return (Pixel){level(light.x), level(light.y), level(light.z), 255};
}
