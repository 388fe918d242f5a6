/* Binding C++17 types: one declaration beside a class lets the binder of bind.h load, save, copy,
 * compare and inspect it. It needs no exceptions and no RTTI.
 *
 *     struct Lamp {
 *         std::string name;
 *         float power = 60;
 *     };
 *     VLK_CLASS(Lamp, (name, "Name", VLK_REQUIRED), (power, "Power", VLK_RANGE(0, 100)));
 *
 *     Lamp lamp = explorer.As<Lamp>();
 *     value = lamp;
 *
 * Programs include this header, and not its parts. */
#ifndef VALKOR_BIND_HPP
#define VALKOR_BIND_HPP

#include <valkor/cpp/binder.hpp>   /* vlk::Binder */
#include <valkor/cpp/describe.hpp> /* VLK_CLASS and the other declarations */
#include <valkor/cpp/members.hpp>  /* references, assets, prefabs and components */
#include <valkor/cpp/standard.hpp> /* the standard library's types */

#endif
