kitloft_module(draw SOURCES
    affine.cpp atlas.cpp batcher.cpp draw_list.cpp draw_models.cpp draw_shapes.cpp effect.cpp flat_text.cpp
    glyph_cache.cpp model_batcher.cpp model_cache.cpp null_renderer.cpp placeholder_model.cpp renderer.cpp
    shadow_volume.cpp shelf_packer.cpp skinning.cpp tessellate.cpp text_batcher.cpp text_raster.cpp
    texture_cache.cpp)
