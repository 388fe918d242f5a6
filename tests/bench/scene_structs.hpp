// The scene workload as C structs.
#ifndef VLK_BENCH_SCENE_STRUCTS_HPP
#define VLK_BENCH_SCENE_STRUCTS_HPP

#include <valkor/bind.h>

// clang-format off
VLK_ARRAY(Vec3, float, 3);
VLK_ARRAY(Quat, float, 4);
VLK_LIST(Ids, int32_t);

#define TRANSFORM(F)                                                                               \
    F(Vec3, scale, "Scale") F(Quat, rotation, "Rotation") F(Vec3, translation, "Translation")
VLK_STRUCT(Transform, TRANSFORM);

#define MESH(F)                                                                                    \
    F(vlk_string, mesh, "MeshId") F(vlk_string, material, "MaterialId") F(bool, visible, "Visible")
VLK_STRUCT(Mesh, MESH);
VLK_POINTER(MeshPointer, Mesh);

#define DIFFUSE(F) F(Vec3, color, "Color") F(float, intensity, "Intensity")
VLK_STRUCT(Diffuse, DIFFUSE);

#define LIGHT(F)                                                                                   \
    F(Diffuse, diffuse, "Diffuse") F(float, linear, "Linear") F(float, quadratic, "Quadratic")
VLK_STRUCT(Light, LIGHT);
VLK_POINTER(LightPointer, Light);

#define RELATIONSHIP(F) F(int32_t, parent, "Parent") F(Ids, children, "Children")
VLK_STRUCT(Relationship, RELATIONSHIP);
VLK_POINTER(RelationshipPointer, Relationship);

#define ENTITY(F)                                                                                  \
    F(vlk_string, name, "Name")                                                                    \
    F(Transform, transform, "Transform")                                                           \
    F(MeshPointer, mesh, "Mesh")                                                                   \
    F(LightPointer, light, "PointLight")                                                           \
    F(RelationshipPointer, relationship, "Relationship")
VLK_STRUCT(Entity, ENTITY);
VLK_MAP(Space, Entity);

#define METADATA(F) F(vlk_string, name, "Name") F(int32_t, camera, "CameraId")
VLK_STRUCT(Metadata, METADATA);

#define SCENE(F) F(Metadata, metadata, "Metadata") F(Space, space, "Space")
VLK_STRUCT(Scene, SCENE);
// clang-format on

#endif
