using System;

namespace Sward;

/// <summary>
/// Marks a static method that C calls. Compilers that work ahead of time, such as Unity's IL2CPP,
/// know this attribute by its name alone.
/// </summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class MonoPInvokeCallbackAttribute : Attribute
{
    public MonoPInvokeCallbackAttribute(Type type) => Type = type;

    public Type Type { get; }
}
