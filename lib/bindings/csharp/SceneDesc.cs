using System;
using System.Runtime.InteropServices;
using System.Text;
using Sward.Native;
using static Sward.Native.NativeMethods;

namespace Sward;

/// <summary>Decodes a whole image file. If it throws, the scene is refused with its message.</summary>
public delegate SwardImage ImageDecoder(ReadOnlySpan<byte> file);

public sealed unsafe partial class SceneDesc
{
    private static readonly sward_image_decoder KeptDecode = Decode;

    /// <summary>Decodes heightmaps and masks. Without it, a scene that names a PNG is refused.</summary>
    public ImageDecoder? DecodeImage { get; set; }

    partial void PackRest(ref sward_scene_desc native, Scratch scratch)
    {
        foreach (string? assignment in Overrides ?? Array.Empty<string>())
            Require.NotNull(assignment, nameof(Overrides));
        native.text_size = (nuint)Encoding.UTF8.GetByteCount(Text ?? "");
        if (DecodeImage != null)
        {
            native.decode_image = Marshal.GetFunctionPointerForDelegate(KeptDecode);
            native.decode_context = scratch.Lend(DecodeImage);
        }
    }

    [MonoPInvokeCallback(typeof(sward_image_decoder))]
    private static void Decode(void* context, void* bytes, nuint size, sward_reply* reply)
    {
        try
        {
            var decode = (ImageDecoder)Scratch.From(context).Callback!;
            decode(new ReadOnlySpan<byte>(bytes, Copies.Index(size))).Send(reply);
        }
        catch (Exception failure)
        {
            Replies.Fail(reply, failure);
        }
    }
}
