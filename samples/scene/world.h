/* The types of a small game. Each is declared once, and that is all the saving and loading code. */
#ifndef SCENE_WORLD_H
#define SCENE_WORLD_H

#include <valkor/bind.h>

/* clang-format off */

VLK_ARRAY(Vec3, float, 3);

/* The engine owns its meshes; a file names one by its path. */
typedef struct Mesh {
    const char *path;
    int triangles;
} Mesh;
VLK_ASSET(MeshAsset, Mesh);

VLK_FORWARD(Entity);
VLK_POINTER(EntityPointer, Entity);
VLK_MAP(Entities, EntityPointer);
VLK_REFERENCE(EntityRef, Entity);
VLK_LIST(EntityRefs, EntityRef);
VLK_PARENT(EntityParent, Entity);

/* ---- Components ---- */

#define COMPONENT(F)                                                                               \
    F(vlk_tag, type, "Type")                                                                       \
    F(bool, enabled, "Enabled", VLK_DEFAULT("true"))
VLK_STRUCT(Component, COMPONENT);
VLK_MIXED(Components, Component);

#define MODEL(F)                                                                                   \
    F(Component, component, VLK_BASE)                                                              \
    F(MeshAsset, mesh, "Mesh", VLK_REQUIRED)
VLK_STRUCT(Model, MODEL);

#define SHADOWS(N) N(SHADOWS_OFF, "Off") N(SHADOWS_HARD, "Hard") N(SHADOWS_SOFT, "Soft")
VLK_ENUM(Shadows, SHADOWS);

#define LIGHT(F)                                                                                   \
    F(Component, component, VLK_BASE)                                                              \
    F(Vec3, color, "Color", VLK_DEFAULT("[1, 1, 1]"), VLK_RANGE(0, 1), VLK_WAS("Tint"))            \
    F(float, power, "Power", VLK_DEFAULT("60"), VLK_RANGE(0, 5000), VLK_TOOLTIP("In watts"))       \
    F(Shadows, shadows, "Shadows")
VLK_STRUCT(Light, LIGHT);

#define SPOT_LIGHT(F)                                                                              \
    F(Light, light, VLK_BASE)                                                                      \
    F(float, cone, "Cone", VLK_DEFAULT("45"), VLK_RANGE(1, 179), VLK_LABEL("Cone angle"))          \
    F(EntityRef, follows, "Follows")
VLK_STRUCT(SpotLight, SPOT_LIGHT);

#define SHAPE(C) C(SHAPE_SPHERE, float, radius, "Sphere") C(SHAPE_BOX, Vec3, size, "Box")
VLK_UNION(Shape, SHAPE);

#define LAYERS(N) N(LAYER_WALKERS, "Walkers") N(LAYER_BOATS, "Boats") N(LAYER_CAMERA, "Camera")
VLK_FLAGS(Layers, LAYERS);

#define COLLIDER(F)                                                                                \
    F(Component, component, VLK_BASE)                                                              \
    F(Shape, shape, "Shape", VLK_REQUIRED)                                                         \
    F(Layers, blocks, "Blocks", VLK_DEFAULT("[\"Walkers\"]"))
VLK_STRUCT(Collider, COLLIDER);

#define SWITCH(F)                                                                                  \
    F(Component, component, VLK_BASE)                                                              \
    F(EntityRefs, targets, "Targets", VLK_TOOLTIP("What it turns on and off"))                     \
    F(int, presses, "Presses", VLK_UNSAVED)
VLK_STRUCT(Switch, SWITCH);

/* ---- The world ---- */

#define TRANSFORM(F)                                                                               \
    F(Vec3, position, "Position")                                                                  \
    F(float, heading, "Heading", VLK_RANGE(-360, 360))                                             \
    F(float, scale, "Scale", VLK_DEFAULT("1"))
VLK_STRUCT(Transform, TRANSFORM);

#define ENTITY(F)                                                                                  \
    F(vlk_prefab, prefab, "Prefab")                                                                \
    F(Transform, transform, "Transform")                                                           \
    F(Components, components, "Components")                                                        \
    F(vlk_properties, properties, "Properties")                                                    \
    F(Entities, children, "Children", VLK_ID)                                                      \
    F(EntityParent, parent, "Parent")
VLK_DEFINE(Entity, ENTITY);

#define WORLD(F)                                                                                   \
    F(vlk_string, name, "Name", VLK_REQUIRED)                                                      \
    F(Vec3, gravity, "Gravity", VLK_DEFAULT("[0, -9.8, 0]"))                                       \
    F(EntityRef, player, "Player")                                                                 \
    F(Entities, entities, "Entities", VLK_ID)
VLK_STRUCT(World, WORLD);

/* clang-format on */

/* A binder that knows the components, the meshes and the migrations. NULL on failure. */
vlk_binder *world_binder(void);

#endif
